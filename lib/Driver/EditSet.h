#ifndef FLOATCLEAN_LIB_DRIVER_EDITSET_H
#define FLOATCLEAN_LIB_DRIVER_EDITSET_H

#include "floatclean/Core/Finding.h"
#include <set>

namespace floatclean {

/// The edits of fixes that can be applied together.
class EditSet {
public:
  /// Adds all of the edits, or none if one conflicts with those already here.
  bool tryAdd(const Fix &Remedy);

private:
  bool collides(const Edit &Change) const;

  std::set<Edit> Edits;
};

} // namespace floatclean

#endif
