#include "floatclean/Migrate/PrecisionHeader.h"
#include "floatclean/Migrate/AddedHeaders.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

constexpr StringRef Marker = "floatclean precision header, format 1, from ";

constexpr StringRef TwoPrecisions = R"(
#if @_PRECISION == 32
typedef float @;
#define @_SELECT(at32, at64) at32
#elif @_PRECISION == 64
typedef double @;
#define @_SELECT(at32, at64) at64
#else
#error "@_PRECISION must be 32 or 64"
#endif

/* The scanf conversion: "%" @_SCN */
#define @_SCN @_SELECT("f", "lf")
)";

constexpr StringRef ThreePrecisions = R"(
#if @_PRECISION == 32
typedef float @;
#define @_SELECT(at32, at64, at48) at32
#define @_SCAN(function) function
#define @_IMPLICIT
#elif @_PRECISION == 64 || (@_PRECISION == 48 && !defined(__cplusplus))
typedef double @;
#define @_SELECT(at32, at64, at48) at64
#define @_SCAN(function) function
#define @_IMPLICIT
#elif @_PRECISION == 48
extern "C++" {
#include "floatclean/double_single.h"
typedef floatclean::double_single @;

/* scanf reads into a double, which is stored when the call has returned. */
template <class Argument> struct @_scan_argument {
  Argument argument;
  Argument get() { return argument; }
};
template <> struct @_scan_argument<@ *> {
  @ *target;
  double before, after;
  @_scan_argument(@ *p) : target(p), before(double(*p)), after(before) {}
  ~@_scan_argument() { if (!(after == before)) *target = after; }
  double *get() { return &after; }
};
}
#define @_SCAN(function) \
  [](auto... a_) { return function(@_scan_argument<decltype(a_)>{a_}.get()...); }
#define @_IMPLICIT floatclean::implicitly
#define @_SELECT(at32, at64, at48) at48
#define @_LIMIT(which) (std::numeric_limits<@>::which)()
#else
#error "@_PRECISION must be 32, 48 or 64"
#endif

/* The scanf conversion: @_SCAN(scanf)("%" @_SCN, &x) */
#define @_SCN @_SELECT("f", "lf", "lf")
)";

constexpr StringRef MathInclude = R"(
#ifdef __cplusplus
extern "C++" {
#include <math.h> /* for the float overloads */
}
#endif
)";

/// `$` is the type of the numbers in the files, and `%` its width.
constexpr StringRef FileConverters = R"(
/* Binary files hold $ at every precision. */
#if @_PRECISION == %
#define @_fread fread
#define @_fwrite fwrite
#else
#include <stdio.h>
static inline size_t @_fread(void *data, size_t size, size_t count, FILE *file) {
  size_t done = 0;
  $ number;
  while (done < size * count / sizeof(@) && fread(&number, sizeof number, 1, file))
    ((@ *)data)[done++] = (@)number;
  return size ? done * sizeof(@) / size : 0;
}
static inline size_t @_fwrite(const void *data, size_t size, size_t count, FILE *file) {
  size_t done = 0;
  for (; done < size * count / sizeof(@); ++done) {
    $ number = ($)((const @ *)data)[done];
    if (!fwrite(&number, sizeof number, 1, file))
      break;
  }
  return size ? done * sizeof(@) / size : 0;
}
#endif
)";

/// The precision after the marker, in whichever comment holds that. A formatter
/// may have broken its line, and a licence may stand above it.
std::optional<Precision> readOrigin(StringRef Text) {
  RawLexer Lexer(Text, /*KeepComments=*/true);
  for (std::optional<RawToken> Next = Lexer.next();
       Next && Next->Kind == clang::tok::comment; Next = Lexer.next()) {
    SmallVector<StringRef> Words;
    SplitString(Next->Text, Words, " \t\r\n*");
    std::string Comment = join(Words, " ");
    for (Precision Origin : {Precision::Float, Precision::Double})
      if (StringRef(Comment).contains((Marker + keywordOf(Origin)).str()))
        return Origin;
  }
  return std::nullopt;
}

std::string withoutSpaces(ArrayRef<RawToken> Tokens) {
  return join(map_range(Tokens, std::mem_fn(&RawToken::Text)), "");
}

/// Reads `#define NAME BODY` into `Header`.
void readDefinition(StringRef Name, StringRef Body, PrecisionHeader &Header) {
  if (Name == Header.expand("@_PRECISION")) {
    for (NumberFormat Format : {NumberFormat::Float, NumberFormat::DoubleSingle,
                                NumberFormat::Double})
      if (Body.trim("()") == std::to_string(bitsOf(Format)))
        Header.Default = Format;
  } else if (Name == Header.expand("@_fread")) {
    Header.ConvertsFiles = true;
  } else if (Body.consume_front(Header.expand("@_SELECT(")) &&
             Body.consume_back(")")) {
    auto [AtFloat, Rest] = Body.split(',');
    StringRef AtDouble = Rest.split(',').first;
    // An intrinsic that only float has is known by its float name alone.
    for (const std::optional<NameFamily> &Family :
         {findFamily(AtDouble, Precision::Double),
          findFamily(AtFloat, Precision::Float)})
      if (Family && Header.expand(Family->Neutral) == Name)
        Header.define(*Family);
  }
}

} // namespace

std::string PrecisionHeader::fileNameFor(StringRef Name) {
  return Name.lower() + "_precision.h";
}

std::string PrecisionHeader::expand(StringRef Pattern) const {
  std::string Text;
  for (auto [Index, Letter] : enumerate(Pattern))
    if (Letter != '@')
      Text += Letter;
    else
      Text += Pattern.substr(Index + 1).starts_with("_")
                  ? StringRef(Name).upper()
                  : Name;
  return Text;
}

std::string PrecisionHeader::setting(NumberFormat Format) const {
  return expand("@_PRECISION=") + std::to_string(bitsOf(Format));
}

std::vector<std::string> PrecisionHeader::settings() const {
  std::vector<std::string> All{setting(NumberFormat::Float),
                               setting(NumberFormat::Double)};
  if (WithDoubleSingle)
    All.push_back(setting(NumberFormat::DoubleSingle));
  return All;
}

std::string PrecisionHeader::define(const NameFamily &Family) {
  std::string Neutral = expand(Family.Neutral);
  if (Neutral != Name)
    Families.try_emplace(Neutral, Family);
  return Neutral;
}

std::vector<std::string> PrecisionHeader::definedNames() const {
  std::vector<std::string> Names;
  std::string Text = text();
  for (const RawLine &Line : lexLines(Text))
    if (Line.directive() == "define")
      Names.push_back(Line.Tokens[2].Text.str());
  Names.push_back(Name);
  return Names;
}

Expected<PrecisionHeader> PrecisionHeader::read(StringRef Name, StringRef Path,
                                                StringRef Text) {
  std::optional<Precision> Origin = readOrigin(Text);
  if (!Origin)
    return createStringError(
        displayPath(Path) + " exists, and is not a header that this version of "
                            "floatclean wrote\nhelp: choose another --name");
  PrecisionHeader Header{Name.str(), Path.str(), *Origin, formatOf(*Origin)};
  for (const RawLine &Line : lexLines(Text)) {
    StringRef Directive = Line.directive();
    if (Directive.empty() || Line.Tokens.size() < 3)
      continue;
    ArrayRef<RawToken> Words = ArrayRef(Line.Tokens).drop_front(2);
    if (Directive == "include") {
      std::string Included = withoutSpaces(Words);
      StringRef File = sys::path::filename(StringRef(Included).trim("<>\""));
      Header.WithDoubleSingle |= File == "double_single.h";
      Header.UsesMath |= File == "math.h";
    } else if (Directive == "undef" && Words.front().isWord()) {
      Header.HiddenMacros.insert(Words.front().Text.str());
    } else if (Directive == "define" && Words.front().isWord()) {
      readDefinition(Words.front().Text, withoutSpaces(Words.drop_front()),
                     Header);
    }
  }
  if (Header.Default == NumberFormat::DoubleSingle && !Header.WithDoubleSingle)
    Header.Default = formatOf(*Origin);
  return Header;
}

std::string PrecisionHeader::text() const {
  std::string Text = ("/* " + Marker + keywordOf(Origin)).str() + ".\n";
  Text += std::string(" * Compile every file with the same -D@_PRECISION=32") +
          (WithDoubleSingle ? ", 48" : "") +
          " or 64.\n"
          " * `floatclean migrate` may write this file again; it keeps the "
          "default. */\n"
          "#ifndef @_PRECISION_H_INCLUDED\n#define @_PRECISION_H_INCLUDED\n\n"
          "#ifndef @_PRECISION\n#define @_PRECISION " +
          std::to_string(bitsOf(Default)) + "\n#endif\n";
  if (UsesMath)
    Text += MathInclude;
  if (!HiddenMacros.empty())
    Text += "\n/* The code below uses the names of these macros. */\n";
  for (const std::string &Macro : HiddenMacros)
    Text += formatv("#pragma push_macro(\"{0}\")\n#undef {0}\n", Macro);
  Text += WithDoubleSingle ? ThreePrecisions : TwoPrecisions;

  std::set<std::string> Helpers;
  for (const auto &[Neutral, Family] : Families) {
    Text += "#define " + Neutral + " @_SELECT(" + Family.Float + ", " +
            Family.Double;
    const std::string &Third =
        Family.DoubleSingle.empty() ? Family.Double : Family.DoubleSingle;
    Text += (WithDoubleSingle ? ", " + Third : "") + ")\n";
    Helpers.insert({Family.Double, WithDoubleSingle ? Third : ""});
  }
  for (const std::string &Helper : Helpers)
    if (StringRef Definition = helperDefinition(Helper); !Definition.empty())
      Text += "#define " + Helper + Definition.str() + "\n";

  if (ConvertsFiles)
    for (char Letter : FileConverters)
      Text += Letter == '$'   ? keywordOf(Origin).str()
              : Letter == '%' ? std::to_string(bitsOf(formatOf(Origin)))
                              : std::string(1, Letter);
  for (const std::string &Macro : HiddenMacros)
    Text += "#pragma pop_macro(\"" + Macro + "\")\n";
  return expand(Text + "\n#endif\n");
}

void PrecisionHeader::hideMacros(const StringSet<> &Macros) {
  std::string Generated = text();
  std::vector<StringRef> Texts{Generated};
  if (WithDoubleSingle)
    append_range(Texts, runtimeHeaderTexts("double_single"));
  for (StringRef Text : Texts)
    for (const RawLine &Line : lexLines(Text))
      for (const RawToken &Word : Line.Tokens)
        // Names in capitals, and reserved ones, are macros that it needs. Our
        // own macros are expanded only after the hidden ones are back.
        if (Macros.contains(Word.Text) && !Word.Text.starts_with("_") &&
            any_of(Word.Text, isLower) &&
            (Line.directive().empty() || Text.data() != Generated.data()))
          HiddenMacros.insert(Word.Text.str());
}

} // namespace floatclean::typeflow
