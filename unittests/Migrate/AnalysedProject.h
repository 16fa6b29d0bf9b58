// Sources in memory, taken as far as their groups.

#ifndef FLOATCLEAN_UNITTESTS_MIGRATE_ANALYSEDPROJECT_H
#define FLOATCLEAN_UNITTESTS_MIGRATE_ANALYSEDPROJECT_H

#include "TestProject.h"
#include "floatclean/Migrate/Render.h"
#include <gmock/gmock.h>

namespace floatclean::typeflow {

inline LinkedProgram linkInMemory(const TestProject &Code) {
  MigrationResult Result{.Texts = Code.Files};
  Survey Surveyed = surveyProgram(Code.Input, extractionTask(), {}, Result);
  EXPECT_TRUE(Result.isComplete());
  return linkProgram(Surveyed, {Precision::Double, /*WithDoubleSingle=*/true});
}

struct AnalysedProject {
  explicit AnalysedProject(const TestProject &Code)
      : Program(linkInMemory(Code)), Found(findGroups(Program)) {}
  explicit AnalysedProject(llvm::StringRef MainText)
      : AnalysedProject(TestProject(MainText)) {}

  /// The types of `selectThree`.
  static constexpr TypeId Narrow = 1, Pair = 2, Wide = 3;

  GroupId groupOf(llvm::StringRef Member) const {
    for (auto [Id, Each] : llvm::enumerate(Found.All))
      if (llvm::is_contained(Each.Members, Member))
        return Id;
    ADD_FAILURE() << "no group has " << Member.str();
    return 0;
  }

  /// Asks for WIDE, but for the groups of some members.
  Selection selectThree(const std::map<std::string, TypeId> &Chosen,
                        const SelectionGlobs &Globs = {}) const {
    Selection Asked = select(Program, Found,
                             {{"NARROW", NumberFormat::Float},
                              {"PAIR", NumberFormat::DoubleSingle},
                              {"WIDE", NumberFormat::Double}},
                             Globs);
    for (const auto &[Member, Type] : Chosen)
      Asked.choose(groupOf(Member), Type);
    return Asked;
  }

  const LinkedProgram Program;
  const Groups Found;
};

} // namespace floatclean::typeflow

#endif
