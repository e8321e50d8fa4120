//! Memory Atlas: recite the chain of places, then add one.
