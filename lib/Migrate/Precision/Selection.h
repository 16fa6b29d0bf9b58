// What the user wants changed: --only, --keep and `// floatclean: keep`.

#ifndef FLOATCLEAN_MIGRATE_PRECISION_SELECTION_H
#define FLOATCLEAN_MIGRATE_PRECISION_SELECTION_H

#include "Program.h"
#include "floatclean/Migrate/PrecisionMigration.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/GlobPattern.h"

namespace floatclean::typeflow {

/// Ordered so that the stronger wish is the greater.
enum class Wish {
  /// Not named by --only: it changes only if a tie demands it.
  None,
  Change,
  /// In a kept host function: it stays, unless it is memory that device code
  /// shares.
  PreferKeep,
  Keep,
  /// In an overload that would collide with its twin.
  KeepApart
};

class Selection {
public:
  /// The globs must be valid.
  Selection(const Program &Whole, const PrecisionOptions &Options);

  Wish ofSlot(SlotId Id) const { return Slots[Id]; }
  /// For code at `Where` in the function or class `Owner`.
  Wish ofCode(ScopeId Owner, Span Where) const;
  /// The computations there, and not the function or class that starts there.
  void keepCodeOnLine(Span Where) {
    KeptLines.emplace(Where.File, Whole.lineOf(Where));
  }
  bool selectsAll() const { return Default == Wish::Change; }
  /// The options whose glob matched nothing, as the user wrote them.
  std::vector<std::string> unmatched() const;

private:
  struct Glob {
    std::string Option;
    llvm::GlobPattern Pattern;
    Wish Effect;
    bool Matched = false;
  };

  Wish match(llvm::ArrayRef<llvm::StringRef> Names);
  void readFiles();
  void readScopes();
  bool hasKeepComment(Span Where) const;

  const Program &Whole;
  std::vector<Glob> Globs;
  Wish Default;
  std::vector<Wish> Files, Scopes, Slots;
  std::set<std::pair<unsigned, unsigned>> KeptLines;
};

} // namespace floatclean::typeflow

#endif
