package org.eclipse.jdt.internal.compiler;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFormatException;
import org.eclipse.jdt.internal.compiler.env.INameEnvironment;
import org.eclipse.jdt.internal.compiler.env.NameEnvironmentAnswer;

/** The classes that a program is compiled against. */
final class Library implements INameEnvironment {
    /** The build writes this file, without the packages that are only for the library and the compiler. */
    private final Set<String> packages = Set.of(new String(read("packages")).split("\n"));

    /** Those that were asked for before the image was saved are not read again. */
    final Map<String, NameEnvironmentAnswer> known = new HashMap<>();

    private static byte[] read(String path) {
        try (InputStream stream = Library.class.getResourceAsStream("/" + path)) {
            return stream == null ? null : stream.readAllBytes();
        } catch (IOException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    public NameEnvironmentAnswer findType(char[][] name) {
        return findType(name[name.length - 1], CharOperation.subarray(name, 0, name.length - 1));
    }

    @Override
    public NameEnvironmentAnswer findType(char[] name, char[][] parent) {
        return known.computeIfAbsent(new String(CharOperation.concatWith(parent, name, '/')), Library::load);
    }

    private static NameEnvironmentAnswer load(String path) {
        byte[] bytes = path.endsWith("Patch") ? null : read(path + ".class");
        try {
            return bytes == null
                ? null
                : new NameEnvironmentAnswer(new ClassFileReader(bytes, path.toCharArray(), true), null);
        } catch (ClassFormatException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    public boolean isPackage(char[][] parent, char[] name) {
        return packages.contains(new String(CharOperation.concatWith(parent, name, '/')));
    }

    @Override
    public void cleanup() {}
}
