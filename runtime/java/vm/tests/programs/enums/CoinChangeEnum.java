public class CoinChangeEnum {
    enum Coin {
        QUARTER(25), DIME(10), NICKEL(5), PENNY(1);

        final int cents;

        Coin(int cents) {
            this.cents = cents;
            System.out.println("minted " + name() + " as " + ordinal());
        }

        @Override
        public String toString() {
            return name().toLowerCase() + "(" + cents + ")";
        }
    }

    public static void main(String[] args) {
        int amount = 94;
        System.out.println("change for " + amount);
        for (Coin coin : Coin.values()) {
            System.out.println(amount / coin.cents + " x " + coin);
            amount %= coin.cents;
        }
    }
}
