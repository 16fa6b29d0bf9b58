#include "Rendering.h"
#include "floatclean/Migrate/Breakage.h"
#include "floatclean/Migrate/Render.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean::tune {
namespace {

using namespace typeflow;

/// `FLOAT_LO`, but `real_lo`.
std::string suffixed(StringRef Name, StringRef Suffix) {
  return (Name + "_" + (any_of(Name, isLower) ? Suffix.lower() : Suffix.str()))
      .str();
}

/// A size variable that only arrays of one format use takes that format, so
/// that it need not be scaled.
void followArrays(const Subject &Code, Mix &Wanted) {
  std::map<GroupId, std::set<NumberFormat>> Users;
  for (const UntiedSize &Each : Code.Found.UntiedSizes)
    Users[Each.Size].insert(Wanted[Each.Data]);
  for (const auto &[Size, Formats] : Users)
    if (Formats.size() == 1 && Code.Found.All[Size].Members.empty())
      Wanted[Size] = *Formats.begin();
}

/// The lines that go on computing in double although their data changes: a CPU
/// reference, and code that never ran.
std::set<FileLine> findKeptLines(const Subject &Code,
                                 const RenderRequest &Request) {
  auto Changes = [&](SlotId Id) { return Code.isNarrow(Id, Request.Wanted); };
  std::set<FileLine> Kept, Tuned;
  for (auto [Index, Tree] : enumerate(Code.Program.Expressions)) {
    FileLine Line = Code.Program.fileLineOf(Tree.Nodes.back().Place);
    if (Code.isTuned(Tree) &&
        (Request.Counts.empty() || Request.Counts[Index] > 0))
      Tuned.insert(Line);
    else if (Tree.Nodes.size() > 1 &&
             (Changes(Tree.Target) || any_of(Tree.Nodes, [&](const Node &Each) {
                return Changes(Each.Type);
              })))
      Kept.insert(Line);
  }
  std::erase_if(Kept, [&](FileLine Line) { return Tuned.contains(Line); });
  return Kept;
}

Assignment assign(const Subject &Code, const RenderRequest &Request) {
  Mix Wanted = Request.Wanted;
  followArrays(Code, Wanted);
  Selection Asked =
      select(Code.Program, Code.Found, typesFor(Code, Wanted), Code.Globs);
  Asked.Waived = Request.Waived;
  for (auto [Id, Each] : drop_begin(enumerate(Code.Found.All))) {
    bool Changes = any_of(Code.Deciders[Id], [&](GroupId Source) {
      return Wanted[Source] != NumberFormat::Double;
    });
    if (!Each.Traits.IsWritten) {
      Asked.Requests[Id].Change &=
          Changes || any_of(Code.Deciders[Id], [&](GroupId Source) {
            return Code.Found.All[Source].Traits.IsSettled;
          });
    } else if (Changes) {
      auto Type = find_if(Asked.Types, [&](const NamedType &Named) {
        return Named.Default == Wanted[Id];
      });
      Asked.choose(Id, Type - Asked.Types.begin() + 1);
    } else {
      Asked.choose(Id, AsWritten);
    }
  }
  // A computation that reads no group is not part of any candidate.
  Asked.Code.Default = Intent::None;
  Asked.Code.KeptLines.merge(findKeptLines(Code, Request));
  return solve(Code.Found, Asked, Request.Avoided);
}

RenderStyle styleFor(const Subject &Code, const RenderRequest &Request,
                     ArrayRef<NamedType> Types) {
  StringRef Name = Code.Options.Name;
  std::string Macro = restoringMacro(Name);
  RenderStyle Style{.OmitsImplicitCasts = true,
                    .SharedHeader = mixHeaderName(Name)};
  raw_string_ostream OS(Style.Preamble);
  OS << "/* The precisions that `floatclean tune` chose.\n * To get the "
        "original back, compile every file with -D"
     << Macro << ".\n";
  for (const std::string &Note : Request.Notes)
    OS << (Note.empty() ? " *" : " * ") << join(split(Note, "*/"), "* /")
       << '\n';
  OS << " */\n";
  if (Request.IsRestored)
    OS << "#define " << Macro << '\n';
  OS << "#ifdef " << Macro << '\n';
  for (const NamedType &Type : Types)
    if (Type.Default != NumberFormat::Double)
      OS << "#define " << PrecisionHeader{Type.Name}.expand("@_PRECISION")
         << " 64\n";
  OS << "#endif\n";
  if (!Request.Wide.empty() && !Code.Program.Options.Earlier) {
    Style.WideName = suffixed(Name, "HI");
    Style.WideGroups = Request.Wide;
    OS << formatv("\n#ifndef {0}_DEFINED\n#define {0}_DEFINED\ntypedef double "
                  "{1};\n#endif\n",
                  StringRef(Style.WideName).upper(), Style.WideName);
  }
  return Style;
}

} // namespace

std::string mixHeaderName(StringRef Name) {
  return PrecisionHeader::fileNameFor(suffixed(Name, "MIX"));
}

std::string restoringMacro(StringRef Name) {
  return Name.upper() + "_ALL_DOUBLE";
}

std::vector<NamedType> typesFor(const Subject &Code,
                                ArrayRef<NumberFormat> Formats) {
  std::vector<NamedType> Types;
  if (is_contained(Formats, NumberFormat::Float))
    Types.push_back({suffixed(Code.Options.Name, "LO"), NumberFormat::Float});
  if (is_contained(Formats, NumberFormat::DoubleSingle))
    Types.push_back(
        {suffixed(Code.Options.Name, "MID"), NumberFormat::DoubleSingle});
  if (const std::optional<PrecisionHeader> &Earlier =
          Code.Program.Options.Earlier)
    Types.push_back({Earlier->Name, NumberFormat::Double,
                     Earlier->WithDoubleSingle, Earlier->Choices});
  return Types;
}

Expected<Version> renderMix(const Subject &Code, RenderRequest Request) {
  Version Made{.Request = std::move(Request),
               .Source = {.Texts = Code.Program.Texts},
               .Formats = Code.allDouble()};
  if (Made.Request.Wanted == Made.Formats) {
    Made.Source.Texts = Code.original();
    return Made;
  }
  Assignment Solved = assign(Code, Made.Request);
  for (auto [Format, Outcome] : zip(Made.Formats, Solved.Decisions))
    if (Outcome.changes() && Outcome.Traits.IsWritten)
      Format = Solved.type(Outcome.Type).Default;
  Expected<Rendering> Text = render(Code.Program, Code.Found, Solved,
                                    styleFor(Code, Made.Request, Solved.Types));
  if (!Text)
    return Text.takeError();
  if (Error Failure =
          applyPlan(std::move(Text->Plan), Code.Surveyed, Made.Source))
    return Failure;
  return Made;
}

std::optional<Version> avoidObstacles(const Subject &Code, Version Broken) {
  constexpr unsigned MostAttempts = 10;
  for (unsigned Attempt = 0; Attempt < MostAttempts; ++Attempt) {
    std::optional<Breakage> Errors = findBreakage(
        Code.Surveyed, Broken.Source.Texts, {""}, Code.Options.Run);
    if (!Errors)
      return Attempt == 0 ? std::nullopt : std::optional(std::move(Broken));
    RenderRequest Next = std::move(Broken.Request);
    std::optional<Obstacles> More =
        addObstacles(Code.Program, Code.Found, assign(Code, Next),
                     Errors->Errors, Next.Avoided);
    if (!More)
      break;
    Next.Avoided = std::move(*More);
    std::optional<Version> Again =
        expectedToOptional(renderMix(Code, std::move(Next)));
    if (!Again)
      break;
    Broken = std::move(*Again);
  }
  return std::nullopt;
}

} // namespace floatclean::tune
