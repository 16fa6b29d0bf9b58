// The addresses that `*`, `.`, `->` and `[]` give, from operands that are
// already evaluated. On the way they gather what the checks need: where an
// address was formed, the struct around it and the alignment that nvcc sees.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_ADDRESSING_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_ADDRESSING_H

#include "TraceState.h"

namespace floatclean::tracer {

/// `Pointer`, as the address that the expression `Node` forms.
Address dereference(const clang::Expr *Node, TracedValue Pointer,
                    TraceState &State);

/// `Base` is the value of the member's base. Static members are not handled.
Address addressOfField(const clang::MemberExpr &Member, TracedValue Base,
                       TraceState &State);

Address addressOfElement(const clang::ArraySubscriptExpr &Subscript,
                         const TracedValue &Base, const SymbolicValue &Index,
                         TraceState &State);

/// `v.x` of one of OpenCL's vectors.
Address addressOfComponent(const clang::ExtVectorElementExpr &Part,
                           TracedValue Base, TraceState &State);

} // namespace floatclean::tracer

#endif
