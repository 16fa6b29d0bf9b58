// The program that is tuned, analysed once: its groups, and which of them may
// change. Rendering.h turns a mix of formats into its text.

#ifndef FLOATCLEAN_LIB_TUNE_SUBJECT_H
#define FLOATCLEAN_LIB_TUNE_SUBJECT_H

#include "Mix.h"
#include "floatclean/Migrate/Solve.h"
#include "floatclean/Tune/RunTune.h"

namespace floatclean::tune {

struct Subject {
  /// Fails if a unit does not parse, and then says why in `Report`; and if
  /// nothing can be tuned.
  static llvm::Expected<Subject> analyse(const Project &Input,
                                         const TuneOptions &Options,
                                         MigrationResult &Report);

  const TuneOptions &Options;
  Survey Surveyed;
  /// In its texts, allocation helpers are templates.
  typeflow::LinkedProgram Program;
  typeflow::Groups Found;
  /// The user's, with those that a migration has remembered.
  typeflow::SelectionGlobs Globs;

  /// What the ladder changes: all that still works as a program in float.
  GroupList Changeable;
  /// The same without whole numbers. Those are right up to some size and wrong
  /// beyond it, which no test on smaller inputs shows.
  GroupList Tunable;
  /// The groups of tuned code that are not tunable, and why.
  std::map<GroupId, std::string> Fixed;
  /// For each group, the written groups that decide its type.
  std::vector<GroupList> Deciders;
  /// The project's files that the parses read.
  std::set<std::string> Sources;
  /// If the project is tuned already, the header of that mix. Nothing is then
  /// changeable.
  std::string EarlierMix;

  bool isTuned(const typeflow::Expression &Tree) const {
    return Options.TunesHost || Program.Scopes[Tree.Owner].OnDevice;
  }
  const GroupList &sourcesOf(typeflow::SlotId Id) const {
    return Deciders[Found.GroupOfSlot[Id]];
  }
  bool isNarrow(typeflow::SlotId Id, const Mix &Formats) const {
    return llvm::any_of(sourcesOf(Id), [&](GroupId Source) {
      return Formats[Source] != NumberFormat::Double;
    });
  }
  Mix allDouble() const { return Mix(Found.All.size(), NumberFormat::Double); }

  /// `Texts`, with the types of an earlier migration or mix set to double.
  Workspace inDouble(Workspace Texts) const;
  /// The text that `Program` describes, in double.
  Workspace original() const { return inDouble(Program.Texts); }
};

} // namespace floatclean::tune

#endif
