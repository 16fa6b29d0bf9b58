#include "ReadVariadic.h"
#include "ReadObjects.h"
#include "ReadValues.h"
#include "clang/AST/Attr.h"
#include "clang/AST/FormatString.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

/// Finds the floating conversions of a scanf format.
class ConversionFinder : public analyze_format_string::FormatStringHandler {
public:
  /// By argument: the length modifier and the conversion's letter.
  std::map<unsigned, StringRef> Conversions;

  bool HandleScanfSpecifier(const analyze_scanf::ScanfSpecifier &Specifier,
                            const char *Start, unsigned Length) override {
    if (Specifier.consumesDataArgument() &&
        Specifier.getConversionSpecifier().isDoubleArg()) {
      StringRef Text(Start, Length);
      Conversions[Specifier.getArgIndex()] =
          Text.take_back(Text.drop_back().ends_with("l") ? 2 : 1);
    }
    return true;
  }
};

bool isLikePrintf(const FunctionDecl &Function) {
  const auto *Format = Function.getAttr<FormatAttr>();
  return plainName(Function).contains("printf") ||
         (Format && Format->getType()->getName().contains("printf"));
}

/// Null unless `Site` calls a function like `scanf` with a plain literal.
const StringLiteral *scanFormatOf(const CallSite &Site) {
  size_t Fixed = Site.Callee.getNumParams();
  if (!Site.Callee.isVariadic() || !plainName(Site.Callee).ends_with("scanf") ||
      Fixed == 0 || Fixed > Site.Arguments.size())
    return nullptr;
  const auto *Format =
      dyn_cast<StringLiteral>(Site.Arguments[Fixed - 1]->IgnoreParenImpCasts());
  return Format && Format->isOrdinary() ? Format : nullptr;
}

/// The macro that gives the conversion at `Letter` its length, if any. For
/// float that is an empty string just before the letter.
Span earlierConversion(SpanFinder &Text, const StringLiteral &Format,
                       SourceLocation Letter) {
  Span Token = Text.token(Letter);
  for (unsigned I = 1; I < Format.getNumConcatenated(); ++I)
    if (Format.getStrTokenLoc(I).getLocWithOffset(1) == Letter &&
        !Text.isFromEarlierRun(Token))
      return Text.token(Format.getStrTokenLoc(I - 1));
  return Token;
}

/// Records that `Conversion`, a part of `Format` or else empty, fills `Data`.
void addScan(SlotTable &Slots, const CallSite &Site,
             const StringLiteral &Format, StringRef Conversion, SlotId Data) {
  const ASTContext &AST = Slots.AST;
  SpanFinder &Text = Slots.Text;
  SourceLocation Letter;
  if (!Conversion.empty())
    Letter = Format.getLocationOfByte(
        Conversion.begin() - Format.getString().begin(), AST.getSourceManager(),
        AST.getLangOpts(), AST.getTargetInfo());
  Span Where = Text.bytes(AST.getSourceManager().getSpellingLoc(Letter),
                          Conversion.size());
  // The rewrite cuts the literal in two, which a raw string does not allow.
  if (Span Token = earlierConversion(Text, Format, Letter);
      Text.isFromEarlierRun(Token)) {
    Slots.tie(Data, Slots.getSpelledSlot(Slot::Kind::Name, Token));
    Where = {};
  } else if (!Where || Text.text(Where) != Conversion ||
             Text.text(Text.token(Format.getBeginLoc())).starts_with("R\"")) {
    Slots.pin(Data, Site.NameLoc, Concern::Language,
              "its scanf format cannot be rewritten");
  } else {
    // A format in a macro serves several calls.
    Slots.tie(Data, Slots.getSymbolSlot("format:" + Twine(Where.Offset) +
                                        Slots.Result.Files[Where.File]));
  }
  Slots.Result.ByteAccesses.push_back(
      {ByteAccess::Kind::Scan, Data, 0, Where, Text.calleeName(Site.Call)});
}

} // namespace

void readVariadicArgument(ReadState &State, const CallSite &Site,
                          const Expr &Argument) {
  if (State.Shapes.isArithmetic(Argument.getType())) {
    // The compiler's own functions, such as isnan, take any floating type.
    bool TakesAny = plainName(Site.Callee).starts_with("__builtin_is");
    readValue(State, Argument, {.TypeName = TakesAny ? "" : "double"});
    return;
  }
  SlotId Passed = readObject(State, Argument);
  // `printf` only prints a pointer; any other function may read through it.
  if (!isLikePrintf(Site.Callee))
    State.Slots.pin(Passed, Site.NameLoc, Concern::OutsideCode,
                    quotedName(Site.Callee) + " takes it through '...'");
}

size_t readScanArguments(ReadState &State, const CallSite &Site) {
  const StringLiteral *Format = scanFormatOf(Site);
  if (!Format)
    return Site.Arguments.size();
  const ASTContext &AST = State.Slots.AST;
  StringRef Bytes = Format->getString();
  ConversionFinder Finder;
  analyze_format_string::ParseScanfString(Finder, Bytes.begin(), Bytes.end(),
                                          AST.getLangOpts(),
                                          AST.getTargetInfo());
  size_t Fixed = Site.Callee.getNumParams();
  for (auto [Index, Argument] : enumerate(Site.Arguments.drop_front(Fixed)))
    if (SlotId Data = readObject(State, *Argument);
        Data && State.Shapes.holdsSource(Argument->getType()))
      addScan(State.Slots, Site, *Format, Finder.Conversions[Index], Data);
  return Fixed;
}

} // namespace floatclean::typeflow
