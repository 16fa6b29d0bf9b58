#include "CodeActions.h"
#include "floatclean/Lint/Fixes.h"
#include "floatclean/Support/Diff.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace floatclean::server {
namespace {

/// Beyond this many parses for a menu, the fixes are tried on demand.
constexpr size_t MostEagerTrials = 6;
constexpr size_t MostFindingsInMenu = 20, LongestPreview = 40;

/// The text of each edit is taken as it is.
json::Value workspaceEdit(ArrayRef<Edit> Edits, const View &Seen) {
  Array Changes;
  for (const Edit &Change : Edits)
    Changes.push_back(
        Object{{"range", Seen.rangeOf(Seen.text().placeOf(Change))},
               {"newText", Change.Text}});
  return Object{{"changes", Object{{Seen.State.Uri, std::move(Changes)}}}};
}

/// As `diffLines` counts them, and then the end of the text.
std::vector<unsigned> lineStarts(StringRef Text) {
  std::vector<unsigned> Starts;
  for (StringRef Line : split(Text, '\n'))
    Starts.push_back(Line.data() - Text.data());
  Starts.push_back(Text.size());
  return Starts;
}

std::vector<Edit> editsBetween(const std::string &File, StringRef Old,
                               StringRef New) {
  std::vector<unsigned> InOld = lineStarts(Old), InNew = lineStarts(New);
  std::vector<Edit> Edits;
  for (const LineChange &Lines : diffLines(Old, New))
    Edits.push_back(
        {File, InOld[Lines.OldBegin],
         InOld[Lines.OldEnd] - InOld[Lines.OldBegin],
         New.slice(InNew[Lines.NewBegin], InNew[Lines.NewEnd]).str()});
  return Edits;
}

Edit suppressionOf(const Finding &Found, const SourceFile &Source) {
  const Place &Where = Found.Where;
  StringRef Line = Source.line(Where.Line).rtrim();
  std::string Comment = "NOLINT(" + Found.Check + ")";
  // The line may go on, or end inside a raw string.
  if (Line.ends_with("\\") || Line.contains("R\""))
    return {Where.File, Source.offsetOf(Where.Line, Where.Column), 0,
            "/* " + Comment + " */ "};
  return {Where.File, Source.offsetOf(Where.Line, Line.size() + 1), 0,
          " // " + Comment};
}

/// The finding's own text with the fix, if that is short.
std::string previewOf(const Finding &Found, const Fix &TheFix,
                      const SourceFile &Source) {
  unsigned Begin = Source.offsetOf(Found.Where.Line, Found.Where.Column);
  std::vector<Edit> Edits = TheFix.Edits;
  for (Edit &Change : Edits) {
    if (Change.Offset < Begin)
      return "";
    Change.Offset -= Begin;
  }
  std::string Text =
      expectedToOptional(applyEdits(Source.text(Found.Where), Edits))
          .value_or("");
  return Text.size() > LongestPreview || StringRef(Text).contains('\n') ? ""
                                                                        : Text;
}

std::string titleOf(const Finding &Found, const Fix &TheFix,
                    const SourceFile &Source) {
  std::string Preview = previewOf(Found, TheFix, Source);
  std::string Title =
      Preview.empty() ? "Fix " + Found.Check : "Write '" + Preview + "'";
  if (TheFix.Unsafe)
    Title += " (unsafe: " + TheFix.Unsafe->Message + ")";
  return validUtf8(Title);
}

/// Only the open file is edited.
const Fix *fixOf(const Finding &Found) {
  const std::optional<Fix> &TheFix = Found.SuggestedFix;
  return TheFix && !TheFix->Edits.empty() &&
                 all_of(TheFix->Edits,
                        [&](const Edit &Change) {
                          return Change.File == Found.Where.File;
                        })
             ? &*TheFix
             : nullptr;
}

} // namespace

bool fromJSON(const json::Value &Json, ActionRequest &Request,
              json::Path Where) {
  json::ObjectMapper Fields(Json, Where);
  if (!Fields || !Fields.map("textDocument", Request.Document) ||
      !Fields.map("range", Request.Selection))
    return false;
  const json::Value *Context = Json.getAsObject()->get("context");
  if (!Context)
    return true;
  constexpr int Automatic = 2;
  std::optional<int> Trigger;
  std::optional<std::vector<std::string>> Only;
  json::ObjectMapper Details(*Context, Where.field("context"));
  if (!Details || !Details.map("only", Only) ||
      !Details.map("triggerKind", Trigger))
    return false;
  Request.Only = Only.value_or(Request.Only);
  Request.IsAutomatic = Trigger == Automatic;
  return true;
}

bool fromJSON(const json::Value &Json, FixHandle &Handle, json::Path Where) {
  json::ObjectMapper Fields(Json, Where);
  return Fields && Fields.map("uri", Handle.Uri) &&
         Fields.map("version", Handle.Version) &&
         Fields.map("check", Handle.Check) && Fields.map("range", Handle.Where);
}

Expected<json::Value> editOf(const FixHandle &Handle, const View &Seen,
                             RunOptions Run) {
  const Analysis &Done = Seen.analysis();
  Run.Stop = Seen.State.Outdated;
  FixOptions Options;
  for (const Finding &Found : Done.Result.Findings)
    if (Found.Check == Handle.Check &&
        Seen.rangeOf(Found.Where) == Handle.Where)
      Options = {.Unsafe = true,
                 .OneRound = true,
                 .Only = {{Found.Where, Found.Check}}};
  if (!Handle.Check.empty() && !Options.Only)
    return createStringError("the finding is gone");
  FixPlan Plan =
      planFixes(Done.Jobs, Done.Input, Done.Sources, Done.Filter, Options, Run);
  if (Run.Stop.stop_requested())
    return make_error<lsp::LSPError>("the file has changed",
                                     lsp::ErrorCode::ContentModified);
  if (Plan.Fixed.empty() && !Plan.Remarks.empty())
    return createStringError(validUtf8(Plan.Remarks.front()));
  if (!Options.Only || Plan.Fixed.empty())
    return workspaceEdit(editsBetween(Done.File, Seen.text().text(),
                                      Plan.Sources.get(Done.File).text()),
                         Seen);
  std::vector<Edit> Edits = fixOf(Plan.Fixed.front())->Edits;
  normalizeEdits(Edits);
  for (Edit &Change : Edits)
    Change.Text = textToInsert(Change, Seen.text().text());
  return workspaceEdit(Edits, Seen);
}

Array codeActions(const ActionRequest &Request, bool CanResolve,
                  const View &Seen, const RunOptions &Run) {
  auto IsWanted = [&](StringRef Kind) {
    return Request.Only.empty() ||
           any_of(Request.Only, [&](const std::string &Only) {
             return Kind == Only || Kind.starts_with(Only + '.');
           });
  };
  const std::vector<Finding> &All = Seen.analysis().Result.Findings;
  std::vector<const Finding *> Near;
  for (const Finding &Found : All)
    if (lsp::Range Own = Seen.rangeOf(Found.Where);
        IsWanted(QuickFixKind) && Near.size() < MostFindingsInMenu &&
        Own.start.line <= Request.Selection.end.line &&
        Request.Selection.start.line <= Own.end.line)
      Near.push_back(&Found);

  bool IsLazy = CanResolve && (Request.IsAutomatic ||
                               (Near.size() + 1) * Seen.analysis().Jobs.size() >
                                   MostEagerTrials);
  Array Actions;
  auto OfferFix = [&](Object Action, const std::string &Check,
                      lsp::Range Where) {
    FixHandle Handle{Seen.State.Uri, Seen.State.Version, Check, Where};
    if (IsLazy)
      Action["data"] = Object{{"uri", Handle.Uri},
                              {"version", Handle.Version},
                              {"check", Check},
                              {"range", Where}};
    else if (auto Edits = expectedToOptional(editOf(Handle, Seen, Run)))
      Action["edit"] = std::move(*Edits);
    else
      return;
    Actions.push_back(std::move(Action));
  };
  auto ActionFor = [&](const Finding &Found, std::string Title) {
    return Object{{"title", std::move(Title)},
                  {"kind", QuickFixKind},
                  {"diagnostics", Array{diagnosticOf(Found, Seen)}}};
  };

  for (const Finding *Found : Near)
    if (const Fix *TheFix = fixOf(*Found)) {
      Object Action = ActionFor(*Found, titleOf(*Found, *TheFix, Seen.text()));
      Action["isPreferred"] = TheFix->isSafe();
      OfferFix(std::move(Action), Found->Check, Seen.rangeOf(Found->Where));
    }
  // Unasked, it would put a light bulb on every line.
  if (IsWanted(FixAllKind) &&
      !(Request.IsAutomatic && Request.Only.empty() && Near.empty()) &&
      any_of(All, [](const Finding &Found) {
        const Fix *TheFix = fixOf(Found);
        return TheFix && TheFix->isSafe();
      }))
    OfferFix(Object{{"title", "Fix all that is safe in this file"},
                    {"kind", FixAllKind}},
             "", {});
  std::set<std::pair<unsigned, StringRef>> Silenced;
  for (const Finding *Found : Near)
    if (Silenced.emplace(Found->Where.Line, Found->Check).second) {
      Object Action =
          ActionFor(*Found, formatv("Suppress {0} on line {1}", Found->Check,
                                    Found->Where.Line));
      Action["edit"] = workspaceEdit(suppressionOf(*Found, Seen.text()), Seen);
      Actions.push_back(std::move(Action));
    }
  return Actions;
}

} // namespace floatclean::server
