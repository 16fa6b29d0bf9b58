#ifndef FLOATCLEAN_LIB_TUNE_MIX_H
#define FLOATCLEAN_LIB_TUNE_MIX_H

#include "floatclean/Migrate/Groups.h"
#include "floatclean/Tune/Results.h"

namespace floatclean::tune {

using typeflow::GroupId;
using GroupList = std::vector<GroupId>;

/// A format for each group of the program. Group 0 is always double.
using Mix = std::vector<NumberFormat>;

inline Mix withFormat(Mix Base, llvm::ArrayRef<GroupId> Groups,
                      NumberFormat Format) {
  for (GroupId Id : Groups)
    Base[Id] = Format;
  return Base;
}

/// Those of `Groups` that have the format.
inline GroupList groupsIn(const Mix &Formats, llvm::ArrayRef<GroupId> Groups,
                          NumberFormat Format) {
  GroupList Found;
  llvm::copy_if(Groups, std::back_inserter(Found),
                [&](GroupId Id) { return Formats[Id] == Format; });
  return Found;
}

} // namespace floatclean::tune

#endif
