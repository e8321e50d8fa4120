public class InnerClasses {
    private int total = 100;

    class Account {
        private int total;

        class Card {
            String spend(int amount) {
                Account.this.total += amount;
                InnerClasses.this.total -= amount;
                return "spent " + total + ", left " + InnerClasses.this.total;
            }
        }
    }

    public static void main(String[] args) {
        InnerClasses bank = new InnerClasses();
        Account first = bank.new Account();
        Account second = bank.new Account();
        System.out.println(first.new Card().spend(10));
        System.out.println(second.new Card().spend(25));
        System.out.println(first.new Card().spend(5));
    }
}
