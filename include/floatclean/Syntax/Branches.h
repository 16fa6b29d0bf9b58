// What a name is in the `#if` branches that a parse did not take. With
//
//   #ifdef BYTES
//   typedef unsigned char pixel;
//   #else
//   typedef float pixel;
//   #endif
//
// the second `pixel` has one other branch, where it is an integer. Inactive
// code has no syntax tree, so this goes by words, and knows types by their
// names.

#ifndef FLOATCLEAN_SYNTAX_BRANCHES_H
#define FLOATCLEAN_SYNTAX_BRANCHES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <cmath>
#include <optional>
#include <string>
#include <vector>

namespace floatclean {

/// The numbers that a type is, or holds.
enum class NumberKind { Half, Float, Double, Integer, Unknown };

struct OtherBranch {
  /// The same for branches that are taken together, as far as the text shows.
  uint64_t Condition = 0;
  NumberKind Kind = NumberKind::Unknown;
  /// The word that tells the kind, as in `double2`.
  std::string Type;

  /// For a switch whose other settings no text shows, such as a `-D` flag.
  static OtherBranch assumed(llvm::StringRef Switch);
};

/// From an `#if` to its `#endif`, in bytes.
struct Conditional {
  unsigned Begin = 0, End = 0;
  /// How many branches it has, and how many of them include a file.
  unsigned Count = 1, Including = 0;
  /// The macros that its first line tests.
  llvm::SmallVector<llvm::StringRef, 2> Tested;

  bool hasElse() const { return Count > 1; }
  bool contains(unsigned Offset) const {
    return Begin <= Offset && Offset < End;
  }
};

class Branches {
public:
  /// `Text` must outlive this.
  explicit Branches(llvm::StringRef Text);

  llvm::ArrayRef<Conditional> conditionals() const {
    return llvm::ArrayRef(Groups).drop_front();
  }

  /// Those that start between these offsets, in that order.
  llvm::ArrayRef<Conditional> conditionalsIn(unsigned Begin,
                                             unsigned End) const;

  /// For the typedef, macro, variable, field or function `Name` that is
  /// declared at `Offset`: its declarations with another kind of type in other
  /// branches. Those that exclude the code at `Use` are left out.
  std::vector<OtherBranch> otherDeclarations(llvm::StringRef Name,
                                             unsigned Offset,
                                             std::optional<unsigned> Use) const;

  /// Whether another branch than that at `Offset` makes `Name` a type of this
  /// kind.
  bool hasAlternative(llvm::StringRef Name, unsigned Offset,
                      NumberKind Kind) const;

  /// Whether the `#include` at `Offset` has another in a branch beside it.
  bool choosesInclude(unsigned Offset) const;

  /// The numbers that other branches give the macro that is defined at
  /// `Offset`. One that is no plain literal is NaN.
  std::vector<double> otherValues(llvm::StringRef Name, unsigned Offset) const;

  /// Whether a branch with an alternative holds `Part` but not `Whole`.
  bool choosesPart(unsigned Part, unsigned Whole) const;
  /// Whether such a branch has a `using` or an alias for this namespace.
  bool choosesNamespace(llvm::StringRef Name) const;
  /// Whether some branch, other than an include guard, has `Name(double`.
  bool mayAddDoubleOverload(llvm::StringRef Name) const {
    return DoubleFunctions.contains(Name);
  }

private:
  struct Branch {
    /// An index into `All`.
    size_t Parent = 0;
    /// An index into `Groups`.
    size_t Group = 0;
    uint64_t Condition = 0;
    bool Includes = false;
  };
  struct Declaration {
    size_t In;
    unsigned Offset;
    NumberKind Kind;
    std::string Type;
    /// A typedef, an alias or a macro.
    bool NamesType;
    /// For a macro that is a literal.
    double Value = NAN;
  };
  class Reader;

  size_t branchAt(unsigned Offset) const;
  bool encloses(size_t Outer, size_t Inner) const;
  bool excludeEachOther(size_t A, size_t B) const;
  bool hasSibling(size_t Index) const;
  bool isAlternative(const Declaration &Other, size_t Home) const;

  /// The first entry of each stands for the whole file.
  std::vector<Branch> All = {Branch()};
  std::vector<Conditional> Groups = {Conditional()};
  /// From each offset on, the innermost branch.
  std::vector<std::pair<unsigned, size_t>> Starts = {{0, 0}};
  /// Those inside some branch, by name and in the order of the text.
  llvm::StringMap<std::vector<Declaration>> Declarations;
  /// The words of each `using` and namespace alias, with their branches.
  llvm::StringMap<std::vector<size_t>> Imported;
  llvm::StringSet<> DoubleFunctions;
};

} // namespace floatclean

#endif
