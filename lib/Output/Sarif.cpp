#include "floatclean/Core/Fingerprint.h"
#include "floatclean/Output/CodeHosts.h"
#include "floatclean/Output/FileNotices.h"
#include "floatclean/Output/Json.h"
#include "floatclean/Output/Text.h"
#include "floatclean/Support/FileChange.h"
#include "floatclean/Support/Git.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace floatclean {
namespace {

/// SARIF reads `{0}` as a placeholder and `[a](b)` as a link.
Object message(StringRef Text) {
  bool HasLink = Text.contains("](");
  std::string Escaped;
  for (char C : validUtf8(Text)) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if (HasLink && (C == '[' || C == ']' || C == '\\'))
      Escaped += '\\';
    Escaped += C;
  }
  return Object{{"text", std::move(Escaped)}};
}

std::string uriOf(StringRef Path) {
  std::string Uri;
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += '%' + toHex(StringRef(&C, 1));
  return Uri;
}

/// The files of a log, and the folder from which it names them.
struct Artifacts {
  const Workspace &Sources;
  std::string Base;
  /// A base other than the current folder is stated in the log.
  bool StatesBase = Base != realPath(".");
};

constexpr StringLiteral BaseId = "SRCROOT";

Object artifactLocation(StringRef File, const Artifacts &Tree) {
  if (sys::path::is_absolute(File) && !isWithin(File, Tree.Base))
    return Object{{"uri", "file://" + uriOf(File)}};
  Object Location{{"uri", uriOf(relativePath(File, Tree.Base))}};
  if (Tree.StatesBase)
    Location["uriBaseId"] = BaseId;
  return Location;
}

Object region(const Place &InBytes, const Workspace &Sources) {
  Place Where =
      Sources.get(InBytes.File).inColumns(InBytes, ColumnUnit::CodePoints);
  return Object{{"startLine", Where.Line},
                {"startColumn", Where.Column},
                {"endLine", Where.EndLine},
                {"endColumn", Where.EndColumn}};
}

Object location(const Place &Where, const Artifacts &Tree) {
  Object Physical{{"artifactLocation", artifactLocation(Where.File, Tree)}};
  if (Where.Line)
    Physical["region"] = region(Where, Tree.Sources);
  return Object{{"physicalLocation", std::move(Physical)}};
}

Object fix(const Fix &TheFix, const Artifacts &Tree) {
  std::map<std::string, Array> ByFile;
  for (const Edit &Change : TheFix.Edits) {
    const SourceFile &Source = Tree.Sources.get(Change.File);
    ByFile[Change.File].push_back(Object{
        {"deletedRegion", region(Source.placeOf(Change), Tree.Sources)},
        {"insertedContent",
         Object{{"text", validUtf8(textToInsert(Change, Source.text()))}}}});
  }
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifactLocation(File, Tree)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"artifactChanges", std::move(Changes)}};
}

Object rule(const CheckInfo &Check) {
  StringRef Help = Check.Explanation.trim();
  // GitHub takes at most 1024 characters as the full description.
  StringRef Opening = Help.split("\n\n").first.take_front(1000);
  Object HelpText = message(Help);
  HelpText["markdown"] = Help;
  return Object{
      {"id", Check.Name},
      {"shortDescription", message(Check.Summary)},
      {"fullDescription", message(Opening)},
      {"help", std::move(HelpText)},
      {"defaultConfiguration", Object{{"level", nameOf(Check.Level)}}}};
}

Object result(const Finding &Found, const std::string &Fingerprint,
              const Artifacts &Tree) {
  Object Result{{"ruleId", Found.Check},
                {"level", nameOf(Found.Level)},
                {"message", message(Found.Message)},
                {"locations", Array{location(Found.Where, Tree)}},
                {"partialFingerprints",
                 Object{{"floatclean/v1", Fingerprint},
                        // Scripts for release 0.1 read this one.
                        {"primaryLocationLineHash", Fingerprint}}}};
  // GitHub rejects a result with more than 1000 locations.
  constexpr size_t MaxRelated = 100;
  Array Related;
  for (const RelatedPlace &Other :
       ArrayRef(Found.Related).take_front(MaxRelated)) {
    Object Location = location(Other.Where, Tree);
    Location["id"] = Related.size() + 1;
    Location["message"] = message(Other.Message);
    Related.push_back(std::move(Location));
  }
  if (!Related.empty())
    Result["relatedLocations"] = std::move(Related);
  // Viewers apply a fix with one click, and have no way to warn.
  if (Found.SuggestedFix && Found.SuggestedFix->isSafe() &&
      !Found.SuggestedFix->Edits.empty())
    Result["fixes"] = Array{fix(*Found.SuggestedFix, Tree)};
  if (Found.Fp64)
    Result["properties"] = Object{{"fp64", nameOf(*Found.Fp64)}};
  return Result;
}

Object invocation(ArrayRef<FileReport> Files, const Artifacts &Tree) {
  Array Notifications;
  bool Successful = true;
  for (const FileReport &Report : Files) {
    if (Report.Status == ParseStatus::Complete)
      continue;
    bool Failed = Report.Status == ParseStatus::Failed;
    Successful &= !Failed;
    Notifications.push_back(
        Object{{"level", Failed ? "error" : "warning"},
               {"message", message(describeProblems(Report))},
               {"locations", Array{location({Report.File}, Tree)}}});
  }
  for (const FileNotice &Notice : describeSkippedKernels(Files))
    Notifications.push_back(
        Object{{"level", "note"},
               {"message", message(Notice.Text)},
               {"locations", Array{location({Notice.Where.File}, Tree)}}});
  return Object{{"executionSuccessful", Successful},
                {"toolExecutionNotifications", std::move(Notifications)}};
}

} // namespace

void printSarif(raw_ostream &OS, ArrayRef<FileReport> Files,
                ArrayRef<Finding> Findings, const Workspace &Sources,
                ArrayRef<const CheckInfo *> Checks, StringRef Version) {
  std::vector<std::string> Named;
  for (const FileReport &Report : Files)
    Named.push_back(Report.File);
  for (const Finding &Found : Findings)
    Named.push_back(Found.Where.File);
  Artifacts Tree{Sources, baseFolderFor(Named)};
  Array Rules;
  for (const CheckInfo *Check : Checks)
    Rules.push_back(rule(*Check));
  Object Driver{{"name", "floatclean"},
                {"semanticVersion", Version},
                {"rules", std::move(Rules)}};
  // Streamed, since a tree of all results takes 100 KB for each.
  json::OStream Log(OS, /*IndentSize=*/2);
  auto PrintRun = [&] {
    Log.attribute("columnKind", "unicodeCodePoints");
    Log.attribute("invocations", Array{invocation(Files, Tree)});
    if (Tree.StatesBase) {
      std::string Uri =
          "file://" + uriOf(StringRef(Tree.Base).rtrim('/')) + '/';
      Log.attribute("originalUriBaseIds",
                    Object{{BaseId, Object{{"uri", Uri}}}});
    }
    Log.attributeArray("results", [&] {
      for (auto [Found, Print] :
           zip(Findings, fingerprintsOf(Findings, Sources)))
        Log.value(result(Found, Print, Tree));
    });
    Log.attribute("tool", Object{{"driver", std::move(Driver)}});
  };
  Log.object([&] {
    Log.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                             "errata01/os/schemas/sarif-schema-2.1.0.json");
    Log.attributeArray("runs", [&] { Log.object(PrintRun); });
    Log.attribute("version", "2.1.0");
  });
  OS << '\n';
}

} // namespace floatclean
