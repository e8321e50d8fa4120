public class SuperCalls {
    static class Employee {
        protected double pay(int hours) {
            return hours * 20.0;
        }
    }

    static class Engineer extends Employee {
        @Override
        protected double pay(int hours) {
            return super.pay(hours) * 1.5;
        }
    }

    static class Tester extends Engineer {
    }

    static class Lead extends Tester {
        @Override
        protected double pay(int hours) {
            return super.pay(hours) + 250;
        }
    }

    public static void main(String[] args) {
        for (Employee worker : new Employee[] {new Employee(), new Engineer(), new Tester(), new Lead()}) {
            System.out.println(worker.getClass().getSimpleName() + " " + worker.pay(38));
        }
    }
}
