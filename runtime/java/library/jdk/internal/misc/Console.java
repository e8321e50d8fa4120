package jdk.internal.misc;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Standard output. What is printed most often does not go through an encoder and its buffers. */
public final class Console extends PrintStream {
    public Console() {
        super(new OutputStream() {
            @Override
            public void write(int value) {
                Machine.print(String.valueOf((char) (value & 0xFF)));
            }

            @Override
            public void write(byte[] bytes, int start, int length) {
                Machine.print(new String(bytes, start, length, StandardCharsets.UTF_8));
            }
        });
    }

    @Override
    public void print(String value) {
        Machine.print(String.valueOf(value));
    }

    @Override
    public void println(String value) {
        Machine.print(String.valueOf(value).concat("\n"));
    }

    @Override
    public void print(Object value) {
        Machine.print(String.valueOf(value));
    }

    @Override
    public void println(Object value) {
        Machine.print(String.valueOf(value).concat("\n"));
    }

    @Override
    public void print(int value) {
        Machine.print(String.valueOf(value));
    }

    @Override
    public void println(int value) {
        Machine.print(String.valueOf(value).concat("\n"));
    }

    @Override
    public void print(double value) {
        Machine.print(String.valueOf(value));
    }

    @Override
    public void println(double value) {
        Machine.print(String.valueOf(value).concat("\n"));
    }

    @Override
    public void print(char value) {
        Machine.print(String.valueOf(value));
    }

    @Override
    public void println(char value) {
        Machine.print(String.valueOf(value).concat("\n"));
    }

    @Override
    public PrintStream format(String format, Object... values) {
        Machine.print(String.format(format, values));
        return this;
    }
}
