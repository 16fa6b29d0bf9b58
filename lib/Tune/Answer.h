// Says why each group has its format, in at most ten wide clusters, and writes
// the measured reasons into the source.

#ifndef FLOATCLEAN_LIB_TUNE_ANSWER_H
#define FLOATCLEAN_LIB_TUNE_ANSWER_H

#include "Rendering.h"
#include "Search.h"

namespace floatclean::tune {

/// What is known about the groups that are not float.
struct Evidence {
  llvm::ArrayRef<Step> Refused;
  /// The largest error that passed.
  double Limit = 0;
  /// The groups that took no part in the search, by the reason.
  std::map<std::string, GroupList> LeftOut;
  bool WasCutShort = false;
};

/// The line of the header's comment from which a retest learns of a residue.
std::string residueNote(llvm::StringRef Result);

/// Without its file, as in `cool::t`.
std::string nameOfGroup(const typeflow::Group &Named);

/// The wide clusters, the measured ones first, and then what is float.
std::vector<Cluster> describeMix(const Subject &Code, const Model &Costs,
                                 const Hierarchy &Order, const Evidence &Known,
                                 const Mix &Formats);

/// `Chosen` with its comments, and with FLOAT_HI. It computes the same. Its
/// causes are the places that a test on a few inputs cannot vouch for.
/// `Residues` are the results that were compared absolutely.
llvm::Expected<Version> annotate(const Subject &Code, const Version &Chosen,
                                 const Evidence &Known,
                                 llvm::ArrayRef<Cluster> Clusters,
                                 const std::set<std::string> &Residues);

} // namespace floatclean::tune

#endif
