// Moves adjacent accesses into a local pack that is read or written at once:
//
//                                   const auto in_pack = load<2>(&in[i]);
//                                   pack<float, 2> out_pack;
//   out[i] = in[i + 1];       →     out_pack[0] = in_pack[1];
//   out[i + 1] = in[i];             out_pack[1] = in_pack[0];
//                                   store(&out[i], out_pack);
//
// A run is found in the context of one caller, but its rewrite is proved from
// the text of its own function alone.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_PACKREWRITE_H
#define FLOATCLEAN_ANALYSIS_MEMORY_PACKREWRITE_H

#include "floatclean/Analysis/Memory/AdjacentRuns.h"
#include "floatclean/Syntax/SourceText.h"
#include "llvm/Support/Error.h"

namespace floatclean {

struct PackPlan {
  struct Use {
    const clang::Expr *Node = nullptr;
    TextSpan Text;
    /// The subscript of the pack that replaces it.
    std::string Element;
  };

  std::vector<Use> Uses;
  /// The pack lives from before the first statement to after the last. They
  /// are children of `Parent`.
  const clang::Stmt *First = nullptr, *Last = nullptr, *Parent = nullptr;
  /// The loop that walks over the pack, if one does.
  const clang::ForStmt *Loop = nullptr;
  bool Loads = false, Stores = false;

  // Source text.
  std::string Name, Pointer, Count;
  /// Empty if it has no name that is right in every instantiation.
  std::string ElementType;

  int64_t Bytes = 0, Width = 0;
  /// Whether `Pointer` is a multiple of `Width`, and `Bytes` the size of the
  /// pack, for every caller and in every build.
  bool IsProved = false;
};

/// Plans the rewrites of one function.
class PackPlanner {
public:
  PackPlanner(const DeviceCode &Code, const DeviceFunction &Function);
  ~PackPlanner();

  /// An error gives the reason for leaving the run alone. Plans that succeed
  /// can be applied together.
  llvm::Expected<PackPlan> plan(const AdjacentRun &Run);

private:
  class Implementation;
  std::unique_ptr<Implementation> Self;
};

enum class PackStyle {
  /// Calls into runtime/vector_access.h, which tests the alignment.
  Guarded,
  /// Plain casts to `uint4` or `uint2`, for plans that are proved.
  Cast
};

/// The edits that carry out all of `Plans`, which are in `Function`.
std::vector<Edit> editsFor(llvm::ArrayRef<PackPlan> Plans, PackStyle Style,
                           const clang::FunctionDecl &Function);

} // namespace floatclean

#endif
