import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

public class DecimalMoney {
    public static void main(String[] args) {
        BigDecimal balance = new BigDecimal("1000.00");
        BigDecimal rate = new BigDecimal("0.0375");
        for (int year = 1; year <= 4; year++) {
            balance = balance.add(balance.multiply(rate)).setScale(2, RoundingMode.HALF_EVEN);
            System.out.println(year + ": " + balance);
        }
        System.out.println(new BigDecimal(0.1) + " " + BigDecimal.valueOf(0.1));
        System.out.println(balance.divide(BigDecimal.valueOf(7), new MathContext(12)));
        BigDecimal round = new BigDecimal("600.00");
        BigDecimal stripped = round.stripTrailingZeros();
        System.out.println(stripped + " " + stripped.toPlainString());
        System.out.println(round.equals(stripped) + " " + round.compareTo(stripped));
        try {
            System.out.println(BigDecimal.ONE.divide(round));
        } catch (ArithmeticException e) {
            System.out.println(e.getMessage());
        }
    }
}
