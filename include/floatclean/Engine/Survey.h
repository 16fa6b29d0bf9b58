// Decides which jobs it takes to see all of a project, and runs a task on them.

#ifndef FLOATCLEAN_ENGINE_SURVEY_H
#define FLOATCLEAN_ENGINE_SURVEY_H

#include "floatclean/Engine/Task.h"
#include "floatclean/Project/Project.h"
#include <set>

namespace floatclean {

enum class SurveyScope {
  /// The device side alone.
  DeviceCode,
  /// The host side too, as a rewrite of types and signatures needs.
  WholeProgram
};

/// Runs the task on each unit for its first architecture, and for its others if
/// that parse shows that they may see other code.
std::vector<JobResult> surveyUnits(llvm::ArrayRef<Unit> Units,
                                   const Task &TheTask, const Workspace &Files,
                                   const RunOptions &Run,
                                   SurveyScope Scope = SurveyScope::DeviceCode);

/// Surveys the project's units, then the headers that none of them has read.
std::vector<JobResult> survey(const Project &Input, const Task &TheTask,
                              const Workspace &Files, const RunOptions &Run,
                              SurveyScope Scope = SurveyScope::DeviceCode);

/// The files that were read by the jobs that did not fail.
std::set<std::string> filesRead(llvm::ArrayRef<JobResult> Results,
                                bool WithSystemHeaders = false);

/// The selected files that a job found with other content than `Files` has, as
/// when one is saved during the run. Edits from those jobs do not fit them.
std::set<std::string> findStaleFiles(llvm::ArrayRef<JobResult> Results,
                                     const Project &Input,
                                     const Workspace &Files);

} // namespace floatclean

#endif
