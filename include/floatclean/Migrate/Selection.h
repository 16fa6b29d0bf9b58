// What is asked of a precision migration: the named types, and which groups are
// to have which of them. `select` reads the options and the keep comments;
// `choose` then overrules it for single groups.
//
//   Selection Asked = select(Program, Found, {{"NARROW", Float},
//                                             {"WIDE", Double}});
//   Asked.choose(Found.find("heat.cu:cool::t"), 1);   // the rest is WIDE

#ifndef FLOATCLEAN_MIGRATE_SELECTION_H
#define FLOATCLEAN_MIGRATE_SELECTION_H

#include "floatclean/Migrate/Groups.h"

namespace floatclean::typeflow {

/// A typedef that a generated header defines. The rendered code is valid at
/// each of its settings, so trying another one takes only a `-D` flag.
struct NamedType {
  std::string Name;
  NumberFormat Default = NumberFormat::Double;
  /// Makes double-single a setting even though it is not the default.
  bool WithDoubleSingle = false;
  /// As in `PrecisionHeader`.
  std::vector<std::string> Choices;

  bool mayBeClass() const {
    return WithDoubleSingle || Default == NumberFormat::DoubleSingle;
  }
};

/// The position of a named type in its list, counted from 1. The list goes from
/// narrow to wide, so the wider type has the greater number.
using TypeId = unsigned;
inline constexpr TypeId AsWritten = 0;

/// What the user asks for some code. Where two apply, the later one here wins.
enum class Intent {
  /// --only does not name it: it changes only if it is tied to what does.
  None,
  Change,
  /// In a kept host function: it stays, unless it is memory that device code
  /// shares.
  KeepUnlessShared,
  Keep,
  /// In an overload that would collide with its twin.
  KeepForTwin
};

inline bool keeps(Intent Asked) { return Asked >= Intent::KeepUnlessShared; }

/// The intent for computations, which have no group of their own.
struct CodeSelection {
  Intent Default = Intent::Change;
  std::vector<Intent> OfFiles;
  std::vector<Intent> OfScopes;
  std::set<FileLine> KeptLines;

  /// For code at `Where` in the function or class `Owner`.
  Intent intentAt(const LinkedProgram &Program, ScopeId Owner,
                  Span Where) const;
};

/// What the members of one group are asked to do. They may disagree.
struct GroupRequest {
  bool Change = false;
  bool Keep = false;
  /// If it is a constant, it is not narrowed where it is used either.
  bool KeepFullWidth = false;
  /// --change names it, which overrules the reasons that the analysis found.
  bool Overrules = false;
  /// `choose` has set it, so what is kept around it has no say.
  bool IsChosen = false;
  /// What it gets if it changes.
  TypeId Type = AsWritten;
};

/// The project's own `typedef double NAME;` or `#define NAME double`, which the
/// header of the type `NAME` takes over.
struct AdoptedAlias {
  TypeId Type = AsWritten;
  GroupId Defined = 0;
  Span Keyword;
  /// The text to remove; unset in a namespace or class, where the alias stays.
  Span Definition;
};

struct Selection {
  std::vector<NamedType> Types;
  /// For each group.
  std::vector<GroupRequest> Requests;
  /// From --keep, --keep-sums and the keep comments.
  std::vector<Restriction> Restrictions;
  CodeSelection Code;
  std::vector<AdoptedAlias> Adopted;
  /// The options whose glob matched nothing, as the user wrote them.
  std::vector<std::string> UnmatchedGlobs;
  /// Precautions that hold for no group, since the result will be measured.
  std::vector<Concern> Waived;

  /// Asks for one type, or `AsWritten`, for a written group. Restrictions still
  /// come first, those of the user among them.
  void choose(GroupId Id, TypeId Type);
};

/// Globs of functions, variables, types and files. They must be valid.
struct SelectionGlobs {
  std::vector<std::string> Only;
  std::vector<std::string> Keep;
  std::vector<std::string> Change;
  bool KeepSums = false;
};

/// Fails if one is malformed.
llvm::Error checkGlobs(const SelectionGlobs &Globs);

/// Asks for the widest type for all that is selected. `Types` must be sorted by
/// their defaults, and hold the type of the earlier header if there is one.
Selection select(const LinkedProgram &Program, const Groups &Found,
                 std::vector<NamedType> Types,
                 const SelectionGlobs &Globs = {});

} // namespace floatclean::typeflow

#endif
