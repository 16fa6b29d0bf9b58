// The fourth stage of a precision migration: the type of each group.
//
// A written group gets the type that it is asked to have, unless a restriction
// forbids it; then it stays as written. A deduced group follows its values:
//
//   double a = 1;      asked for NARROW            ->  NARROW
//   double b = 2;      asked for WIDE              ->  WIDE
//   double t = now();  asked for WIDE, is a time   ->  as written
//   auto c = a * b;    the widest of its operands  ->  WIDE
//   auto d = a * t;    deduced from a kept double  ->  as written
//
// What is kept for its digits is computed in double all the way, so the scalars
// and typed constants that go into it stay too.
//
// `solve` reads no text and changes none of its arguments. Its time is linear
// in the groups and flows, so it can be called for each candidate of a search.

#ifndef FLOATCLEAN_MIGRATE_SOLVE_H
#define FLOATCLEAN_MIGRATE_SOLVE_H

#include "floatclean/Migrate/Selection.h"

namespace floatclean::typeflow {

/// Lines that did not compile once changed. All that they declare or use keeps
/// its type.
struct Obstacles {
  /// With the compiler's message.
  std::map<FileLine, std::string> Lines;
  std::vector<Restriction> Restrictions;
};

/// The answer for one group.
struct Decision {
  TypeId Type = AsWritten;
  /// The user asked to change it or to keep it, so the review says why it is
  /// kept.
  bool IsRequested = false;
  /// The group of a template whose uses have different types. `Type` is then
  /// the widest of them.
  bool IsMixed = false;
  /// An obstacle in a template joins it with all its uses. This is the first of
  /// the groups that were joined with this one, or this one itself.
  GroupId Leader = 0;
  /// Those of all the joined groups, with the selection's `KeepFullWidth`.
  GroupTraits Traits;
  /// Why it stays as written, and where the cause lies, if anywhere.
  std::string WhyKept;
  Span Cause;
  Concern Why = Concern::Neighbour;
  /// The reason is that of something that it goes into.
  bool FeedsKept = false;

  bool changes() const { return Type != AsWritten; }
};

struct Assignment {
  std::vector<NamedType> Types;
  /// For each group.
  std::vector<Decision> Decisions;
  /// All that keeps the requested groups that are kept.
  std::vector<Restriction> Restrictions;
  /// Those in spite of which a group changes.
  std::vector<Restriction> Overruled;
  /// The selection's, with the lines of the obstacles kept.
  CodeSelection Code;
  std::vector<AdoptedAlias> Adopted;

  const NamedType &type(TypeId Id) const {
    assert(Id != AsWritten && "only named types are listed");
    return Types[Id - 1];
  }
};

Assignment solve(const Groups &Found, const Selection &Asked,
                 const Obstacles &Avoided = {});

/// Blames each of `Errors` on the innermost of its lines where `Failed` changed
/// something. Returns `Known` with those lines, or nothing if none is new. The
/// errors must have the line numbers of the program's text.
std::optional<Obstacles> addObstacles(const LinkedProgram &Program,
                                      const Groups &Found,
                                      const Assignment &Failed,
                                      llvm::ArrayRef<ParseProblem> Errors,
                                      const Obstacles &Known);

} // namespace floatclean::typeflow

#endif
