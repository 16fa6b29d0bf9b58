#include "floatclean/Core/Place.h"
#include <utility>

namespace floatclean {

bool Place::overlaps(const Place &Other) const {
  return std::pair(Line, Column) < std::pair(Other.EndLine, Other.EndColumn) &&
         std::pair(Other.Line, Other.Column) < std::pair(EndLine, EndColumn) &&
         File == Other.File;
}

} // namespace floatclean
