#include "AnalysedProject.h"
#include "llvm/ADT/StringExtras.h"

namespace floatclean::typeflow {
namespace {

using testing::HasSubstr;

constexpr TypeId Narrow = AnalysedProject::Narrow, Pair = AnalysedProject::Pair,
                 Wide = AnalysedProject::Wide;

/// The text of main.cu.
std::string rendered(const AnalysedProject &Analysed, const Selection &Asked) {
  Rendering Result = llvm::cantFail(
      render(Analysed.Program, Analysed.Found, solve(Analysed.Found, Asked)));
  Workspace Files = Analysed.Program.Texts;
  llvm::cantFail(Files.apply(Result.Plan.Edits));
  return Files.get(TestProject::path("main.cu")).text().str();
}

TEST(Render, OneTypeReplacesAllAndCanBeRenderedAgain) {
  AnalysedProject Analysed("double f(double x) { return 0.1 * sqrt(x); }\n");
  Selection Asked = select(Analysed.Program, Analysed.Found, {{"REAL"}});
  for (int Turn = 0; Turn < 2; ++Turn)
    EXPECT_EQ(rendered(Analysed, Asked),
              "#include \"real_precision.h\"\n"
              "REAL f(REAL x) { return REAL(0.1) * sqrt(x); }\n");
}

TEST(Render, ConvertsAtTheBordersBetweenTypes) {
  AnalysedProject Analysed("void f(double a, double b, double &c) {\n"
                           "  c = a * 0.1 + b;\n"
                           "}\n");
  auto With = [&](TypeId A, TypeId B, TypeId C) {
    return rendered(Analysed, Analysed.selectThree(
                                  {{"f::a", A}, {"f::b", B}, {"f::c", C}}));
  };
  EXPECT_THAT(With(Narrow, Narrow, Narrow),
              HasSubstr("c = a * NARROW(0.1) + b;"));
  EXPECT_THAT(With(Narrow, Pair, Wide),
              HasSubstr("c = (WIDE)((PAIR)(a * NARROW(0.1)) + b);"));
  EXPECT_THAT(With(Wide, Narrow, Pair),
              HasSubstr("c = (PAIR)(a * WIDE(0.1) + (WIDE)b);"));
  EXPECT_THAT(With(Pair, AsWritten, AsWritten),
              HasSubstr("c = (double)(a * PAIR(0.1)) + b;"));
}

TEST(Render, AMacroComputesInTheWidestTypeOfItsUses) {
  AnalysedProject Analysed("#define SCALE(x) (0.1 * x)\n"
                           "void f(double a, double b) {\n"
                           "  a = SCALE(a);\n"
                           "  b = SCALE(b);\n"
                           "}\n");
  for (auto [A, B] : {std::pair(Narrow, Pair), std::pair(Pair, Narrow)})
    EXPECT_THAT(
        rendered(Analysed, Analysed.selectThree({{"f::a", A}, {"f::b", B}})),
        HasSubstr("#define SCALE(x) (PAIR(0.1) * "));
}

TEST(Render, AFunctionThatDoubleSingleLacksIsCalledInDouble) {
  AnalysedProject Analysed("void f(double a) { a = tgamma(a); }\n");
  EXPECT_THAT(rendered(Analysed, Analysed.selectThree({{"f::a", Pair}})),
              HasSubstr("a = (PAIR)tgamma((double)a);"));
  EXPECT_THAT(rendered(Analysed, Analysed.selectThree({{"f::a", Narrow}})),
              HasSubstr("a = tgamma(a);"));
}

TEST(Render, RefusesANameThatTheProjectUses) {
  AnalysedProject Analysed("double x;\nint PAIR;\n");
  llvm::Expected<Rendering> Result =
      render(Analysed.Program, Analysed.Found,
             solve(Analysed.Found, Analysed.selectThree({})));
  ASSERT_FALSE(Result);
  EXPECT_THAT(toString(Result.takeError()),
              HasSubstr("main.cu:2 already uses 'PAIR'"));
}

PrecisionHeader fullHeader() {
  PrecisionHeader Header{
      .Name = "Real",
      .Origin = Precision::Float,
      .Default = NumberFormat::Double,
      .WithDoubleSingle = true,
      .UsesMath = true,
      .ConvertsFiles = true,
      .ConvertsStreams = true,
      .HasScanLength = true,
      .FollowsSwitch = true,
      .ProgramId = "01ab23cd",
      .Choices = {"--change=a\"b\\c", "--keep-sums", "--keep=*@*/k.cu"},
      .HiddenMacros = {"number"}};
  for (llvm::StringRef Name :
       {"float2", "__expf", "atomicExch", "FLT_MAX", "CUBLAS_COMPUTE_32F",
        "CUBLAS_COMPUTE_32F_FAST_TF32", "MPI_C_COMPLEX",
        "CUDART_SQRT_2_OVER_PI_F", "fftwf_plan"})
    Header.define(*findFamily(Name, Precision::Float));
  for (llvm::StringRef Name : {"unsigned int", "__uint_as_float", "MPI_MIN"})
    Header.define(*findContextFamily(Name, Precision::Float));
  return Header;
}

std::string readBack(llvm::StringRef Text) {
  return llvm::cantFail(PrecisionHeader::read("Real", "/p/h.h", Text)).text();
}

std::string replaced(llvm::StringRef Text, llvm::StringRef Old,
                     llvm::StringRef New) {
  llvm::SmallVector<llvm::StringRef> Parts;
  Text.split(Parts, Old);
  EXPECT_GT(Parts.size(), 1u) << Old.str();
  return llvm::join(Parts, New);
}

TEST(PrecisionHeader, IsReadBackWhateverItsLayout) {
  std::string Text = fullHeader().text();
  EXPECT_EQ(readBack(Text), Text);
  std::string Reformatted = "// A licence.\n" + Text;
  Reformatted = replaced(Reformatted, "format 2, ", "format 2,\n * ");
  Reformatted = replaced(Reformatted, "--keep-sums", "--keep\" \\\n \"-sums");
  Reformatted = replaced(Reformatted, "#define ", "#  define ");
  Reformatted =
      replaced(Reformatted, " REAL_SELECT(f", " \\\n  REAL_SELECT ( f");
  EXPECT_EQ(readBack(replaced(Reformatted, "\n", "\r\n")), Text);
}

TEST(PrecisionHeader, CommentsSwitchNothingOn) {
  std::string Text = PrecisionHeader{.Name = "Real"}.text();
  EXPECT_EQ(readBack(Text + "// No <math.h>, double_single.h or REAL_fread.\n"),
            Text);
}

TEST(PrecisionHeader, AForeignFileIsRefused) {
  llvm::Expected<PrecisionHeader> Header =
      PrecisionHeader::read("Real", "/p/h.h", "typedef double Real;");
  ASSERT_FALSE(Header);
  EXPECT_THAT(toString(Header.takeError()), HasSubstr("is not a header that"));
}

} // namespace
} // namespace floatclean::typeflow
