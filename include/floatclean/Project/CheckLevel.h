// What `.floatclean.yaml` says about checks.

#ifndef FLOATCLEAN_PROJECT_CHECKLEVEL_H
#define FLOATCLEAN_PROJECT_CHECKLEVEL_H

#include <map>
#include <string>

namespace floatclean {

/// `On` keeps the severity that the check gave each finding.
enum class CheckLevel { On, Off, Note, Warning };

/// By the check's full name. A check that is absent is `On`.
using CheckLevels = std::map<std::string, CheckLevel, std::less<>>;

} // namespace floatclean

#endif
