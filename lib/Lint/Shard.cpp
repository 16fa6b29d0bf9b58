// Units go to the shards in turn. Two statements about a header need all of its
// includers: that no unit reads it, and that nothing instantiates a template in
// it. Before a shard relies on either, it also parses includers from the other
// shards.

#include "floatclean/Lint/Shard.h"
#include "floatclean/Engine/Survey.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace floatclean {
namespace {

using Files = std::set<std::string>;

std::vector<Unit> unitsIn(ArrayRef<Unit> Units, const Files &Wanted) {
  std::vector<Unit> Chosen;
  copy_if(Units, std::back_inserter(Chosen),
          [&](const Unit &Source) { return Wanted.contains(Source.File); });
  return Chosen;
}

Files filesOf(ArrayRef<Unit> Units) {
  Files All;
  for (const Unit &Source : Units)
    All.insert(Source.File);
  return All;
}

Files dealtTo(Shard Part, const Files &All) {
  Files Dealt;
  for (auto [Turn, File] : enumerate(All))
    if (Turn % Part.Count + 1 == Part.Number)
      Dealt.insert(File);
  return Dealt;
}

/// A header goes with its first includer, which is likely to read it.
Files headersOf(Shard Part, const Files &ShardUnits, Project &Input) {
  Files Orphans;
  Files Headers;
  for (const std::string &File : filesOf(Input.Headers))
    if (Input.Includers[File].empty())
      Orphans.insert(File);
    else if (ShardUnits.contains(Input.Includers[File].front()))
      Headers.insert(File);
  Headers.merge(dealtTo(Part, Orphans));
  return Headers;
}

/// The files with findings in templates that `Jobs` never instantiate.
Files withUnusedTemplates(ArrayRef<JobResult> Jobs) {
  Files Result;
  for (const Finding &Found : mergeCheckFacts(Jobs).Findings)
    if (Found.UninstantiatedTemplate)
      Result.insert(Found.Where.File);
  return Result;
}

} // namespace

Expected<Shard> Shard::parse(StringRef Text) {
  Shard Result;
  auto [Number, Count] = Text.split('/');
  if (!to_integer(Number, Result.Number, 10) ||
      !to_integer(Count, Result.Count, 10) || Result.Number < 1 ||
      Result.Number > Result.Count)
    return createStringError("--shard takes I/N with I from 1 to N, as in 2/4, "
                             "not '" +
                             Text + "'");
  return Result;
}

std::vector<JobResult> checkShard(Project &Input, Shard Part,
                                  const Workspace &Sources,
                                  const RunOptions &Run) {
  std::vector<JobResult> Jobs;
  auto Check = [&](ArrayRef<Unit> Units, const Files &Wanted) {
    move(surveyUnits(unitsIn(Units, Wanted), checkTask(), Sources, Run),
         std::back_inserter(Jobs));
  };
  Files Parsed = dealtTo(Part, filesOf(Input.Units));
  Files Unread = headersOf(Part, Parsed, Input);
  Check(Input.Units, Parsed);
  Files Reported = filesRead(Jobs);
  Reported.insert(Parsed.begin(), Parsed.end());
  Reported.insert(Unread.begin(), Unread.end());

  // One more includer usually settles it, so they are borrowed a few at a time.
  for (size_t Batch = 1;; Batch *= 2) {
    for (const std::string &File : filesRead(Jobs))
      Unread.erase(File);
    Files Undecided = withUnusedTemplates(Jobs);
    Undecided.insert(Unread.begin(), Unread.end());
    Files Borrowed;
    for (const std::string &File : Undecided) {
      size_t Taken = 0;
      if (Reported.contains(File))
        for (const std::string &Includer : Input.Includers[File])
          if (!Parsed.contains(Includer) && Taken++ < Batch)
            Borrowed.insert(Includer);
    }
    if (Borrowed.empty())
      break;
    Check(Input.Units, Borrowed);
    Parsed.merge(Borrowed);
  }
  Check(Input.Headers, Unread);
  for (auto *List : {&Input.SelectedFiles, &Input.IncludedFiles})
    erase_if(*List,
             [&](const std::string &File) { return !Reported.contains(File); });
  return Jobs;
}

} // namespace floatclean
