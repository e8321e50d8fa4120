package org.eclipse.jdt.internal.compiler;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import org.eclipse.jdt.core.compiler.CategorizedProblem;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.core.compiler.IProblem;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.ast.ImportReference;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileConstants;
import org.eclipse.jdt.internal.compiler.env.ICompilationUnit;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;

/** Drives the Eclipse compiler, with no files and no threads. */
final class Compile extends Compiler {
    static final Library LIBRARY = new Library();
    private static final DefaultProblemFactory MESSAGES = new DefaultProblemFactory(Locale.US);
    private static final int MAX_ERRORS = 20;

    /** One that has read the usual classes of the library, and compiled nothing. */
    private static Compile prepared;

    private final List<CompilationResult> results;
    private char[][] offered;
    private boolean hasDroppedImports;

    /** It names neither a class nor a package, so a file may be called anything. */
    private record Source(char[] getFileName, char[] getContents) implements ICompilationUnit {
        @Override
        public char[] getMainTypeName() {
            return null;
        }

        @Override
        public char[][] getPackageName() {
            return null;
        }
    }

    private Compile(List<CompilationResult> results) {
        super(LIBRARY, DefaultErrorHandlingPolicies.proceedWithAllProblems(), new Options(), results::add, MESSAGES,
            new PrintWriter(Writer.nullWriter()), null);
        this.results = results;
    }

    private static final class Options extends CompilerOptions {
        Options() {
            sourceLevel = originalSourceLevel = ClassFileConstants.JDK17;
            complianceLevel = originalComplianceLevel = targetJDK = ClassFileConstants.JDK17;
            produceDebugAttributes = ClassFileConstants.ATTR_LINES | ClassFileConstants.ATTR_VARS;
            preserveAllLocalVariables = true;
            inlineJsrBytecode = true;
            maxProblemsPerUnit = MAX_ERRORS;
            warningThreshold.clearAll();
            infoThreshold.clearAll();
        }
    }

    static void prepare() {
        prepared = new Compile(new ArrayList<>());
        for (String path : new TreeSet<>(LIBRARY.known.keySet())) {
            if (!path.contains("$")) {
                prepared.lookupEnvironment.getType(CharOperation.splitOn('/', path.toCharArray()));
            }
        }
    }

    /**
     * It is given the package that every file imports, why a class may be missing, and then each file's path and text.
     * It gives each class's source path and bytes, or else the path, the line and the message of an error.
     */
    static Object[] run(String[] texts) {
        Compile compiler = prepared == null ? new Compile(new ArrayList<>()) : prepared;
        prepared = null;
        compiler.offered = CharOperation.splitOn('/', texts[0].toCharArray());
        ICompilationUnit[] sources = new ICompilationUnit[texts.length / 2 - 1];
        Arrays.setAll(
            sources, index -> new Source(texts[2 * index + 2].toCharArray(), texts[2 * index + 3].toCharArray()));
        compiler.compile(sources);

        List<Object> answer = new ArrayList<>();
        for (CompilationResult result : compiler.results) {
            String path = new String(result.getFileName());
            if (result.hasErrors()) {
                CategorizedProblem first = first(result.getErrors());
                return new Object[] {path, String.valueOf(first.getSourceLineNumber()),
                    Advice.explain(first, result, texts[0], texts[1], compiler.hasDroppedImports)};
            }
            for (ClassFile file : result.getClassFiles()) {
                answer.add(path);
                answer.add(file.getBytes());
            }
        }
        return answer.toArray();
    }

    @Override
    protected void addCompilationUnit(ICompilationUnit source, CompilationUnitDeclaration unit) {
        List<ImportReference> all = new ArrayList<>(unit.imports == null ? List.of() : Arrays.asList(unit.imports));
        String text = new String(source.getContents());
        hasDroppedImports |= all.removeIf(own -> isMissingButHarmless(own, text));
        all.add(new ImportReference(offered, new long[offered.length], true, 0));
        unit.imports = all.toArray(new ImportReference[0]);
        super.addCompilationUnit(source, unit);
    }

    /** An editor or a handout may have added an import of Swing, say, that the bot does not use. */
    private static boolean isMissingButHarmless(ImportReference own, String text) {
        boolean isWhole = (own.bits & ASTNode.OnDemand) != 0;
        String last = new String(own.tokens[own.tokens.length - 1]);
        char[][] place = isWhole ? own.tokens : CharOperation.subarray(own.tokens, 0, own.tokens.length - 1);
        if (own.isStatic() || place.length < 2 || !List.of("java", "javax").contains(new String(place[0]))
            || LIBRARY.isPackage(null, CharOperation.concatWith(place, '/'))) {
            return false;
        }
        return isWhole ? LIBRARY.findType(place) == null : text.indexOf(last) == text.lastIndexOf(last);
    }

    /** A slip in the syntax, or a missing import, causes further errors, which may stand before it. */
    private static CategorizedProblem first(CategorizedProblem[] errors) {
        for (CategorizedProblem error : errors) {
            if ((error.getID() & (IProblem.Syntax | IProblem.ImportRelated)) != 0) {
                return error;
            }
        }
        return errors[0];
    }
}
