#include "floatclean/Migrate/PrecisionHeader.h"
#include "floatclean/Migrate/AddedHeaders.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/RawTokens.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

/// Format 2 adds the check of the objects and the remembered choices.
constexpr unsigned LatestFormat = 2;

std::string markerFor(unsigned Format, Precision Origin) {
  return formatv("floatclean precision header, format {0}, from {1}", Format,
                 keywordOf(Origin));
}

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

constexpr StringRef StreamConverter = R"(
/* A stream gets $ at every precision: out.write(@_FILE_BYTES(data, size)) */
#if @_PRECISION == %
#define @_FILE_BYTES(data, size) data, size
#elif defined(__cplusplus)
extern "C++" {
#include <vector>
inline std::vector<$> @_file_numbers(const void *data, size_t size) {
  std::vector<$> numbers(size / sizeof(@));
  for (size_t done = 0; done < numbers.size(); ++done)
    numbers[done] = ($)((const @ *)data)[done];
  return numbers;
}
}
#define @_FILE_BYTES(start, size) \
  (const char *)@_file_numbers(start, size).data(), (size) / sizeof(@) * sizeof($)
#endif
)";

constexpr StringRef SwitchMacros = R"(
/* Around a type that the project switches itself. At %, both leave it alone. */
#if @_PRECISION == %
#define @_KEPT(type) type
#define @_OR(type) type
#else
#define @_KEPT(type) $
#define @_OR(type) @
#endif
)";

/// It names `errx` by its symbol, so that it needs no header of the C library.
constexpr StringRef ObjectCheck = R"(
/* Stops a program whose files were compiled at different precisions. */
#if defined(__GNUC__) && defined(__ELF__) && !defined(__CUDA_ARCH__) && !defined(__CUDACC_RTC__)
#ifdef __cplusplus
extern "C" {
#endif
extern int @_PROGRAM;
__attribute__((__weak__, __visibility__("default"))) int @_PROGRAM = @_PRECISION;
extern void @_stop(int, const char *, ...) __asm__("errx");
__attribute__((__constructor__)) static void @_check_precision(void) {
  if (@_PROGRAM != @_PRECISION)
    @_stop(1, "files were compiled with @_PRECISION=%d and =%d", @_PROGRAM, @_PRECISION);
}
#ifdef __cplusplus
}
#endif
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
      for (unsigned Format = 1; Format <= LatestFormat; ++Format)
        if (StringRef(Comment).contains(markerFor(Format, Origin)))
          return Origin;
  }
  return std::nullopt;
}

/// With a space only between two words.
std::string withoutSpaces(ArrayRef<RawToken> Tokens) {
  std::string Text;
  for (auto [Index, Token] : enumerate(Tokens)) {
    if (Index > 0 && Token.isWord() && Tokens[Index - 1].isWord())
      Text += ' ';
    Text += Token.Text;
  }
  return Text;
}

/// Each choice ends in a line break. A formatter may have cut the strings.
std::vector<std::string> readChoices(ArrayRef<RawToken> Strings) {
  std::string All;
  for (const RawToken &Each : Strings)
    if (Expected<json::Value> Text = json::parse(Each.Text.ltrim("\\\r\n"));
        !Text)
      consumeError(Text.takeError());
    else
      All += Text->getAsString().value_or("");
  SmallVector<StringRef> Choices;
  StringRef(All).split(Choices, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return {Choices.begin(), Choices.end()};
}

std::string writeChoices(const PrecisionHeader &Header) {
  if (Header.Choices.empty())
    return "";
  std::string Text = Header.expand("\n/* The options that `floatclean migrate` "
                                   "applies again. Delete a line to "
                                   "drop one. */\n#define @_CHOICES \\\n");
  for (const std::string &Choice : Header.Choices)
    Text += formatv("  {0} \\\n", json::Value(validUtf8(Choice) + "\n"));
  return Text + "  \"\"\n";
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
  } else if (Name == Header.expand("@_FILE_BYTES")) {
    Header.ConvertsStreams = true;
  } else if (Name == Header.expand("@_SCN_LENGTH")) {
    Header.HasScanLength = true;
  } else if (Name == Header.expand("@_KEPT")) {
    Header.FollowsSwitch = true;
  } else if (Name == Header.expand("@_PROGRAM")) {
    Header.ProgramId = Body.rsplit('_').second;
  } else if (Body.consume_front(Header.expand("@_SELECT(")) &&
             Body.consume_back(")")) {
    auto [AtFloat, Rest] = Body.split(',');
    StringRef AtDouble = Rest.split(',').first;
    // An intrinsic that only float has is known by its float name alone.
    for (const std::optional<NameFamily> &Family :
         {findFamily(AtDouble, Precision::Double),
          findFamily(AtFloat, Precision::Float),
          findContextFamily(AtDouble, Precision::Double)})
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

std::string PrecisionHeader::originalSpellingOf(StringRef Macro) const {
  std::string Length = Origin == Precision::Double ? "l" : "";
  for (StringRef Function : {"fread", "fwrite"})
    if (Macro == expand("@_") + Function.str())
      return Function.str();
  if (Macro == expand("@_SCN"))
    return '"' + Length + "f\"";
  return Macro == expand("@_SCN_LENGTH") ? '"' + Length + '"' : Macro.str();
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
    } else if (Directive == "define" &&
               Words.front().Text == Header.expand("@_CHOICES")) {
      Header.Choices = readChoices(Words.drop_front());
    } else if (Directive == "define" && Words.front().isWord()) {
      readDefinition(Words.front().Text, withoutSpaces(Words.drop_front()),
                     Header);
    }
  }
  if (Header.Default == NumberFormat::DoubleSingle && !Header.WithDoubleSingle)
    Header.Default = formatOf(*Origin);
  return Header;
}

std::string PrecisionHeader::marker() const {
  return markerFor(LatestFormat, Origin);
}

std::string PrecisionHeader::text() const {
  return "/* " + marker() +
         expand(
             std::string(
                 ".\n * Compile every file with the same -D@_PRECISION=32") +
             (WithDoubleSingle ? ", 48" : "") +
             " or 64.\n"
             " * `floatclean migrate` may write this file again; it keeps the "
             "default and the options. */\n") +
         definitions();
}

std::string PrecisionHeader::definitions() const {
  auto ForOrigin = [&](StringRef Pattern) {
    std::string Filled;
    for (char Letter : Pattern)
      Filled += Letter == '$'   ? keywordOf(Origin).str()
                : Letter == '%' ? std::to_string(bitsOf(formatOf(Origin)))
                                : std::string(1, Letter);
    return Filled;
  };
  std::string Text =
      "#ifndef @_PRECISION_H_INCLUDED\n#define @_PRECISION_H_INCLUDED\n\n"
      "#ifndef @_PRECISION\n#define @_PRECISION " +
      std::to_string(bitsOf(Default)) + "\n#endif\n";
  // A glob may hold the letter that `expand` replaces.
  std::string Head = expand(std::exchange(Text, {})) + writeChoices(*this);
  if (UsesMath)
    Text += MathInclude;
  if (!HiddenMacros.empty())
    Text += "\n/* The code below uses the names of these macros. */\n";
  for (const std::string &Macro : HiddenMacros)
    Text += formatv("#pragma push_macro(\"{0}\")\n#undef {0}\n", Macro);
  Text += WithDoubleSingle ? ThreePrecisions : TwoPrecisions;

  if (HasScanLength)
    Text += WithDoubleSingle ? R"(#define @_SCN_LENGTH @_SELECT("", "l", "l"))"
                               "\n"
                             : R"(#define @_SCN_LENGTH @_SELECT("", "l"))"
                               "\n";

  std::set<std::string> Helpers;
  for (const auto &[Neutral, Family] : Families) {
    Text += "#define " + Neutral + " @_SELECT(" + Family.Float + ", " +
            Family.Double;
    const std::string &Third =
        Family.DoubleSingle.empty() ? Family.Double : Family.DoubleSingle;
    Text += (WithDoubleSingle ? ", " + Third : "") + ")\n";
    Helpers.insert({Family.Double,
                    WithDoubleSingle ? Third.substr(0, Third.find('(')) : ""});
  }
  for (const std::string &Helper : Helpers)
    if (StringRef Definition = helperDefinition(Helper); !Definition.empty())
      Text += "#define " + Helper + Definition.str() + "\n";

  if (FollowsSwitch)
    Text += ForOrigin(SwitchMacros);
  if (ConvertsFiles)
    Text += ForOrigin(FileConverters);
  if (ConvertsStreams)
    Text += ForOrigin(StreamConverter);
  if (!ProgramId.empty())
    Text += "\n#define @_PROGRAM @_precision_" + ProgramId + ObjectCheck.str();
  for (const std::string &Macro : HiddenMacros)
    Text += "#pragma pop_macro(\"" + Macro + "\")\n";
  return Head + expand(Text + "\n#endif\n");
}

bool PrecisionHeader::isGenerated(StringRef Text) {
  return readOrigin(Text).has_value();
}

std::vector<StringRef> PrecisionHeader::doubleSingleSwitches(StringRef Text) {
  std::vector<StringRef> Macros;
  for (const RawLine &Line : lexLines(Text))
    if (Line.directive() == "elif" && Line.Tokens.back().Text == "48")
      Macros.push_back(Line.Tokens[2].Text);
  return Macros;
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
