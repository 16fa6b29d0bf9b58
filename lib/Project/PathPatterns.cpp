#include "PathPatterns.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {

Error PathPatterns::add(StringRef Line) {
  Line.consume_back("\r");
  while (Line.ends_with(" ") && !Line.ends_with("\\ "))
    Line = Line.drop_back();
  if (Line.empty() || Line.starts_with("#"))
    return Error::success();

  Pattern New;
  New.Negated = Line.consume_front("!");
  New.OnlyFolders = Line.consume_back("/");
  New.Anchored = Line.contains('/');
  // A final `/**` matches what is inside a folder, but not the folder.
  New.Text = std::make_shared<std::string>(
      (Line + (Line.ends_with("/**") ? "/*" : "")).str());
  for (StringRef Part : split(*New.Text, '/')) {
    if (Part == "**") {
      New.Parts.emplace_back();
    } else if (!Part.empty() && Part != ".") {
      Expected<GlobPattern> Glob = GlobPattern::create(Part);
      if (!Glob)
        return Glob.takeError();
      New.Parts.emplace_back(std::move(*Glob));
    }
  }
  Patterns.push_back(std::move(New));
  return Error::success();
}

bool PathPatterns::Pattern::matches(ArrayRef<StringRef> Components) const {
  if (!Anchored)
    Components = Components.take_back();
  size_t Part = 0, Component = 0;
  // Where to try again with the latest `**` taking one more component.
  std::optional<std::pair<size_t, size_t>> Retry;
  while (Component < Components.size()) {
    if (Part < Parts.size() && !Parts[Part]) {
      Retry = {++Part, Component};
    } else if (Part < Parts.size() &&
               Parts[Part]->match(Components[Component])) {
      ++Part;
      ++Component;
    } else if (Retry) {
      Part = Retry->first;
      Component = ++Retry->second;
    } else {
      return false;
    }
  }
  return Part == Parts.size();
}

std::optional<bool> PathPatterns::match(StringRef Path, bool IsFolder) const {
  if (Patterns.empty() || Path == Dir || !isWithin(Path, Dir))
    return std::nullopt;
  SmallVector<StringRef, 16> Components;
  Path.drop_front(Dir.size()).split(Components, '/', -1, /*KeepEmpty=*/false);
  for (const Pattern &Each : reverse(Patterns))
    if ((IsFolder || !Each.OnlyFolders) && Each.matches(Components))
      return !Each.Negated;
  return std::nullopt;
}

bool PathPatterns::covers(StringRef File) const {
  for (StringRef Path : pathAndParents(File))
    if (match(Path, Path != File).value_or(false))
      return true;
  return false;
}

} // namespace floatclean
