#include "Tables.h"
#include "floatclean/Support/Cache.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include <cmath>
#include <cstring>
#include <map>

using namespace llvm;

namespace floatclean::tune {
namespace {

constexpr unsigned DigitsOfDouble = 17, DigitsOfFloat = 8;

bool isIgnored(StringRef Text, ArrayRef<Regex> Ignored) {
  return any_of(Ignored, [&](const Regex &Each) { return Each.match(Text); });
}

bool isWordLetter(char Letter) { return isAlnum(Letter) || Letter == '_'; }

struct Number {
  double Value = 0;
  unsigned Digits = 0;
};

/// Takes a number off the front of `Text`, if one stands there.
std::optional<Number> takeNumber(StringRef &Text) {
  StringRef Rest =
      Text.drop_front(Text.starts_with("-") || Text.starts_with("+"));
  StringRef Word = Rest.take_while(isWordLetter);
  StringRef Mantissa;
  if (is_contained({"nan", "inf", "infinity"}, Word.lower())) {
    Rest = Rest.drop_front(Word.size());
  } else {
    bool IsHex = Rest.consume_front_insensitive("0x");
    auto IsDigit = IsHex ? isHexDigit : isDigit;
    size_t Length = Rest.take_while(IsDigit).size();
    if (Rest.substr(Length).starts_with("."))
      Length += 1 + Rest.substr(Length + 1).take_while(IsDigit).size();
    Mantissa = Rest.take_front(Length);
    Rest = Rest.drop_front(Length);
    // Fortran writes a D.
    StringRef Power = Rest.substr(1);
    Power = Power.drop_front(Power.starts_with("-") || Power.starts_with("+"));
    if (!Rest.empty() && StringRef(IsHex ? "pP" : "eEdD").contains(Rest[0]) &&
        !Power.take_while(isDigit).empty())
      Rest = Power.drop_while(isDigit);
    else if (IsHex)
      return std::nullopt;
    if (Mantissa.empty() || Mantissa == ".")
      return std::nullopt;
  }
  std::string Spelled = Text.drop_back(Rest.size()).lower();
  if (!StringRef(Spelled).contains('x'))
    std::ranges::replace(Spelled, 'd', 'e');
  Text = Rest;
  return Number{
      std::strtod(Spelled.c_str(), nullptr),
      static_cast<unsigned>(count_if(Mantissa.ltrim("0."), isHexDigit))};
}

Table readLine(StringRef Line) {
  Table Row{.Words = {""}, .Rows = 1};
  while (!Line.empty()) {
    if (std::optional<Number> Found = takeNumber(Line)) {
      Row.Values.push_back(Found->Value);
      Row.Digits.push_back(Found->Digits);
      Row.Words.emplace_back();
      continue;
    }
    // The digits in `sm_90` are no number.
    StringRef Word = Line.take_front(
        std::max<size_t>(1, Line.take_while(isWordLetter).size()));
    Row.Words.back() += Word.starts_with_insensitive("0x") ? "0x" : Word;
    Line = Line.drop_front(Word.size());
  }
  return Row;
}

bool hasTimeOfDay(const Table &Row) {
  return std::ranges::search_n(Row.Words, 2, ":").size() == 2;
}

template <class Element> std::vector<double> numbersIn(StringRef Bytes) {
  std::vector<double> Values;
  // A header, whose length is unknown, comes first.
  for (size_t At = Bytes.size() % sizeof(Element); At < Bytes.size();
       At += sizeof(Element)) {
    Element Value = 0;
    std::memcpy(&Value, Bytes.data() + At, sizeof Value);
    Values.push_back(Value);
  }
  return Values;
}

Table arrayOf(std::string Source, std::vector<double> Values, unsigned Digits) {
  return {.Source = std::move(Source),
          .Digits = {Digits},
          .Rows = Values.size(),
          .Values = std::move(Values)};
}

} // namespace

std::string Table::key() const {
  std::string Shape = join(Words, StringRef("", 1));
  erase_if(Shape, isSpace);
  return formatv("{0}\n{1}\n{2}", Source, width(), Shape);
}

std::string Table::describe(std::optional<size_t> Column) const {
  constexpr size_t MostLetters = 60;
  if (!isText())
    return Source;
  bool HasLabel = Column && any_of(Words[*Column], isAlpha);
  std::string Shape = HasLabel ? Words[*Column] + "#" : join(Words, "#");
  SmallVector<StringRef> Parts;
  SplitString(StringRef(Shape).ltrim(",;"), Parts);
  Shape = join(Parts, " ");
  if (Shape.size() > MostLetters)
    Shape = Shape.substr(0, MostLetters) + "...";
  std::string Which = Column && !HasLabel && width() > 1
                          ? formatv("number {0} of ", *Column + 1).str()
                          : "";
  return formatv("{0}'{1}' {2} {3}", Which, Shape,
                 Source == "stdout" ? "on" : "in", Source);
}

void readText(StringRef Source, StringRef Text, ArrayRef<Regex> Ignored,
              Tables &Into) {
  constexpr size_t LongestHeading = 200;
  StringMap<size_t> Known;
  StringRef Heading;
  for (Text = withoutByteOrderMark(Text); !Text.empty();) {
    StringRef Line =
        Text.take_until([](char C) { return C == '\n' || C == '\r'; });
    Text = Text.drop_front(Line.size());
    Text = Text.substr(Text.starts_with("\r\n") ? 2 : 1);
    Table Row = readLine(Line);
    Row.Heading = Heading.take_front(LongestHeading);
    // A rule of dashes changes nothing.
    if (Line.trim().empty() || (Row.Values.empty() && any_of(Line, isAlpha)))
      Heading = Line;
    if (Line.trim().empty() || isIgnored(Line, Ignored) || hasTimeOfDay(Row))
      continue;
    Row.Source = Source;
    auto [Entry, IsNew] = Known.try_emplace(Row.key(), Into.size());
    if (IsNew) {
      Into.push_back(std::move(Row));
      continue;
    }
    Table &Whole = Into[Entry->second];
    ++Whole.Rows;
    append_range(Whole.Values, Row.Values);
    for (auto [Most, Shown] : zip(Whole.Digits, Row.Digits))
      Most = std::max(Most, Shown);
  }
}

void readFile(StringRef Name, StringRef Type, StringRef Bytes,
              ArrayRef<Regex> Ignored, Tables &Into) {
  bool IsText = none_of(Bytes, [](unsigned char Byte) {
    return Byte < ' ' && !isSpace(Byte) && Byte != '\033';
  });
  // A few doubles may happen to hold no control character.
  if (Type.empty() && IsText && (Bytes.contains('\n') || json::isUTF8(Bytes)))
    return readText(Name, Bytes, Ignored, Into);
  if (Type == "float")
    return Into.push_back(
        arrayOf(Name.str(), numbersIn<float>(Bytes), DigitsOfFloat));
  std::vector<double> Values = numbersIn<double>(Bytes);
  // Other data, read as doubles, has huge values that would hide all errors.
  if (Type.empty() && any_of(Values, [](double Value) {
        return std::isfinite(Value) && std::fabs(Value) > 1e40;
      }))
    return Into.push_back(
        {Name.str(), {"bytes with the hash x" + digestOf(Bytes)}, {}, 1});
  Into.push_back(arrayOf(Name.str() + (Type.empty() ? ", read as doubles" : ""),
                         std::move(Values), DigitsOfDouble));
}

void readBuffers(StringRef Bytes, ArrayRef<Regex> Ignored, Tables &Into) {
  struct Record {
    StringRef Site, Field;
    uint64_t Call = 0;
    std::vector<double> Values;
  };
  // Call 0 is the last of many.
  std::vector<Record> Records;
  std::map<StringRef, uint64_t> Calls;
  DataExtractor Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  DataExtractor::Cursor At(0);
  while (At && !Data.eof(At)) {
    Record New{Data.getCStrRef(At), Data.getCStrRef(At), Data.getU64(At)};
    New.Values = numbersIn<double>(Data.getBytes(At, Data.getU64(At)));
    Calls[New.Site] = std::max(Calls[New.Site], New.Call);
    if (At)
      Records.push_back(std::move(New));
  }
  // A run that was cut short has failed anyway.
  consumeError(At.takeError());

  StringMap<size_t> Known;
  for (Record &Each : Records) {
    std::string Name =
        (Each.Field.empty() ? "" : "'" + Each.Field.str() + "' in ") +
        Each.Site.str();
    // A number that is fetched in each step is a series, as a printed one is.
    bool IsSeries =
        Calls[Each.Site] >= ShortestArray && Each.Values.size() == 1;
    if (!IsSeries && Each.Call != 1)
      Name += Each.Call ? ", call " + std::to_string(Each.Call) : ", last call";
    if (isIgnored(Name, Ignored))
      continue;
    auto [Entry, IsNew] = Known.try_emplace(Name, Into.size());
    if (IsNew)
      Into.push_back(arrayOf(Name, {}, DigitsOfDouble));
    append_range(Into[Entry->second].Values, Each.Values);
    Into[Entry->second].Rows += Each.Values.size();
  }
}

} // namespace floatclean::tune
