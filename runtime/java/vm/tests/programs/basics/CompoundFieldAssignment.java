public class CompoundFieldAssignment {
    static long issued = 4_000_000_000L;
    long ticks;
    double balance = 100;
    int visits;

    CompoundFieldAssignment visit() {
        visits++;
        return this;
    }

    public static void main(String[] args) {
        CompoundFieldAssignment account = new CompoundFieldAssignment();
        long first = account.visit().ticks++;
        long second = account.visit().ticks += issued--;
        System.out.println(first + " " + second + " " + issued);
        System.out.println(account.visit().balance *= 1.25);
        System.out.println(account.balance-- - --account.balance);
        account.balance = account.ticks ^= 0xFF;
        System.out.println(account.balance + " " + account.ticks + " " + account.visits++);
    }
}
