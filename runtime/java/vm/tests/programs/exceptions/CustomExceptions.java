public class CustomExceptions {
    static class InsufficientFunds extends Exception {
        final long shortfall;

        InsufficientFunds(long shortfall) {
            super("short by " + shortfall);
            this.shortfall = shortfall;
        }
    }

    static long withdraw(long balance, long amount) throws InsufficientFunds {
        if (amount <= 0) {
            throw new IllegalArgumentException();
        }
        if (amount > balance) {
            throw new InsufficientFunds(amount - balance);
        }
        return balance - amount;
    }

    public static void main(String[] args) {
        long balance = 100;
        for (long amount : new long[] {30, 90, 0, 70}) {
            try {
                balance = withdraw(balance, amount);
                System.out.println("left " + balance);
            } catch (InsufficientFunds | IllegalArgumentException e) {
                System.out.println(e + " / " + e.getMessage());
            }
        }
    }
}
