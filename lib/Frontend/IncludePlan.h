// The includes that a unit reaches while no file around them has had any code.
//
//   a.cu:      #include "util.h"           step 0
//   util.h:      #ifndef UTIL_H            a test of UTIL_H
//                #define UTIL_H            a definition
//                #include <vector>         step 1, within step 0
//                int helper();             code: the rest of util.h is not read
//
// Any of these can be precompiled and read ahead of the unit, which then finds
// it already included. That changes nothing unless the macros of the directives
// before it matter, so the plan lists those too.
//
// The plan is made without reading a library's headers, and is only right as
// far as the directives use none of their macros.

#ifndef FLOATCLEAN_FRONTEND_INCLUDEPLAN_H
#define FLOATCLEAN_FRONTEND_INCLUDEPLAN_H

#include "floatclean/Core/Job.h"
#include "floatclean/Core/Workspace.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace floatclean {

struct IncludePlan {
  /// Stands for the unit's own file.
  static constexpr int NoStep = -1;

  struct Step {
    /// A library header's name, or else an absolute path.
    std::string Name;
    /// The real path of a header that is not a library's.
    std::string File;
    /// The step whose file has the directive.
    int Parent = NoStep;
    /// The first step that is not within this one.
    int End = 0;
    /// False where an include guard kept the file out.
    bool IsRead = false;
    bool HasCode = false;
    /// Of the file's text.
    uint64_t Hash = 0;

    bool isLibrary() const { return File.empty(); }
    std::string directive() const;
  };

  struct MacroUse {
    /// The hash of its name.
    uint64_t Name = 0;
    /// By `#define` or `#undef`. Otherwise it is tested or expanded.
    bool IsChanged = false;
    /// The step whose file has the directive, and the first step after it.
    int Within = NoStep, NextStep = 0;
  };

  std::vector<Step> Steps;
  std::vector<MacroUse> Macros;
  /// How many steps begin before any code.
  int StepsBeforeCode = 0;
};

IncludePlan planIncludes(const Unit &Source, const Workspace &Texts,
                         const clang::CompilerInvocation &Invocation);

} // namespace floatclean

#endif
