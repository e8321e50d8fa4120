package org.eclipse.jdt.internal.compiler;

import org.eclipse.jdt.core.compiler.CategorizedProblem;
import org.eclipse.jdt.core.compiler.IProblem;

/** The compiler's message, with what a beginner can do about it. */
final class Advice {
    private static final int MAX_QUOTED_CHARACTERS = 160;
    private static final String RENAME = "give your method another name";

    private Advice() {}

    static String explain(CategorizedProblem error, CompilationResult result, String offered, String whyMissing,
        boolean hasDroppedImports) {
        String text = new String(result.getCompilationUnit().getContents());
        int at = Math.max(0, Math.min(error.getSourceStart(), text.length() - 1));
        String line = text.substring(text.lastIndexOf('\n', at - 1) + 1).lines().findFirst().orElse("").strip();
        String name = text.substring(at, Math.max(at, Math.min(error.getSourceEnd() + 1, text.length())));
        String hint = switch (error.getID()) {
            case IProblem.AbstractMethodMustBeImplemented -> "if you have that method, check its spelling and its capitals";
            case IProblem.MethodReducesVisibility -> "write `public` before it; or, if you did not mean to replace that method, " + RENAME;
            case IProblem.IncompatibleReturnType, IProblem.CannotOverrideAStaticMethodWithAnInstanceMethod, IProblem.CannotHideAnInstanceMethodWithAStaticMethod -> "the name is taken, so " + RENAME;
            case IProblem.NotVisibleField -> "there may be a method for it, such as `" + name + "()`";
            case IProblem.ImportNotFound, IProblem.UndefinedType, IProblem.UndefinedName -> forMissing(name, offered, hasDroppedImports || name.startsWith("java") ? whyMissing : null);
                default -> null;
        };
        if ((error.getID() & IProblem.Syntax) != 0
            && line.chars().anyMatch(sign -> sign >= '\u2018' && sign <= '\u201D')) {
            hint = "type plain quotes in place of the curly ones";
        }
        String quoted = line.length() > MAX_QUOTED_CHARACTERS ? line.substring(0, MAX_QUOTED_CHARACTERS) + "..." : line;
        return error.getMessage() + (hint == null ? "" : " (" + hint + ")") + "; the line reads `" + quoted + "`";
    }

    private static String forMissing(String name, String offered, String whyMissing) {
        String capital = name.isEmpty() ? "" : Character.toUpperCase(name.charAt(0)) + name.substring(1);
        if (has(offered, capital) || has("java/lang", capital)) {
            return "if you mean the class, write `" + capital + "`";
        } else if (has("java/util", name)) {
            return "add `import java.util.*;` at the top";
        }
        return whyMissing == null ? null : "check its spelling; " + whyMissing;
    }

    private static boolean has(String folder, String name) {
        return Compile.LIBRARY.findType(name.toCharArray(), new char[][] {folder.toCharArray()}) != null;
    }
}
