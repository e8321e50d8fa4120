//! A trial match for one bot.
