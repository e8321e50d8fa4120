package org.eclipse.jdt.internal.compiler;

import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.Scope;

final class ClassFilePatch {
    /** Only a verifier reads that table. */
    int generateStackMapTableAttribute(
        MethodBinding method, int length, int offset, int locals, boolean isInitialiser, Scope scope) {
        return 0;
    }
}
