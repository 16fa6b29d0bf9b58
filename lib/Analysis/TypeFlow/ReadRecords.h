// What a class or a union asks of its members as a whole. The `double` in
// `union { double d; long bits; }` is pinned, for instance.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READRECORDS_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READRECORDS_H

#include "SlotTable.h"

namespace floatclean::typeflow {

/// The members' own declarations are left to `readDeclaration`.
void readRecord(SlotTable &Slots, const clang::RecordDecl &Record);

} // namespace floatclean::typeflow

#endif
