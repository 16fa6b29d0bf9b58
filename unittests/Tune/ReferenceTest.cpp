#include "Tune/Reference.h"
#include <gmock/gmock.h>

using namespace llvm;
using namespace testing;

namespace floatclean::tune {
namespace {

using Fault = Verdict::Fault;

Tables text(StringRef Text) {
  Tables Read;
  readText("stdout", Text, {}, Read);
  return Read;
}

template <class Element>
Tables file(std::vector<Element> Values, StringRef Type = "",
            StringRef Header = "") {
  Tables Read;
  readFile("out", Type,
           Header.str() +
               std::string(reinterpret_cast<const char *>(Values.data()),
                           Values.size() * sizeof(Element)),
           {}, Read);
  return Read;
}

Reference steady(const Tables &Run) { return Reference({Run, Run, Run}); }

Verdict compare(StringRef Original, StringRef Candidate) {
  return steady(text(Original)).compare(text(Candidate));
}

TEST(Tables, ReadsEachSpellingOfANumber) {
  EXPECT_THAT(
      text("a=-1.5e3, .5;2.;1.0D-2 0x1.8p+1 12ms 3-4 -inf").front().Values,
      ElementsAre(-1500, 0.5, 2, 0.01, 3, 12, 3, -4, -Infinity));
  EXPECT_THAT(text("sm_90 x1 information 0x7ffe12 . -").front().Values,
              IsEmpty());
}

TEST(Tables, IgnoresLayoutAddressesAndTheTimeOfDay) {
  EXPECT_TRUE(compare("x =  1.5 at 0x7ff0\nMon 10:00:01\n",
                      "\xEF\xBB\xBFx = 1.50 at 0x55aa\r\n\r\nTue 11:02:03")
                  .passes(0));
}

TEST(Reference, JudgesEachPrintedNumberByItsOwnSize) {
  Verdict Outcome = compare("1000.0\n0.001\n", "1000.1\n0.002\n");
  EXPECT_DOUBLE_EQ(Outcome.error(), 1);
  EXPECT_NEAR(Outcome.firstBeyond(1e-6)->Error, 1e-4, 1e-9);
}

TEST(Reference, JudgesALongColumnByItsLargestValue) {
  std::string Rows;
  for (size_t Row = 1; Row < ShortestArray; ++Row)
    Rows += "u 100.0\n";
  EXPECT_NEAR(compare(Rows + "u 0.001", Rows + "u 0.002").error(), 1e-5, 1e-12);
}

TEST(Reference, FailsNaNUnlessTheOriginalHasIt) {
  EXPECT_EQ(compare("1.5", "-nan").error(), Infinity);
  EXPECT_EQ(compare("nan", "1.5").error(), Infinity);
  EXPECT_TRUE(compare("nan inf", "-nan inf").passes(0));
}

TEST(Reference, FailsOtherWordsAndOtherLengths) {
  EXPECT_EQ(compare("PASS", "FAIL").Detail, "'PASS' on stdout is missing");
  EXPECT_EQ(compare("x 1", "x 1\nwarning").Why, Fault::OtherOutput);
  EXPECT_EQ(compare("x 1\nx 1", "x 1").Why, Fault::OtherOutput);
}

TEST(Reference, MasksTimesButNotTheResultsBesideThem) {
  Reference Expected(
      {text("e 1.25 took 0.31234 s"), text("e 1.25 took 0.32345 s")});
  EXPECT_TRUE(Expected.compare(text("e 1.25 took 9.1 s")).passes(0));
  EXPECT_FALSE(Expected.compare(text("e 1.26 took 0.31234 s")).passes(1e-3));
  EXPECT_TRUE(compare("elapsed 0.00 ms\nx 1", "elapsed 1.20 s\nx 1").passes(0));
  EXPECT_FALSE(compare("time of impact 1.2345678 s", "time of impact 1.24 s")
                   .passes(1e-3));
  EXPECT_FALSE(compare("time steps: 25", "time steps: 26").passes(1e-3));
}

TEST(Reference, MasksRatesAndTablesOfTimers) {
  EXPECT_TRUE(compare("rate: 0.18 atoms/us", "rate: 0.25 atoms/us").passes(0));
  std::string Head = "Timer Calls Total (s) %\n------\nforce ";
  EXPECT_TRUE(
      compare(Head + "11 0.0000 100.0", Head + "11 0.0012 99.97").passes(0));
  EXPECT_FALSE(
      compare(Head + "11 0.0000 100.0", Head + "12 0.0000 100.0").passes(0));
  EXPECT_FALSE(compare("Time Energy\n0.5 1.234567", "Time Energy\n0.5 1.234568")
                   .passes(0));
  EXPECT_FALSE(compare("Timers\n\n0.5 1.25", "Timers\n\n0.5 1.26").passes(0));
  EXPECT_FALSE(compare("update 0.5", "update 0.6").passes(0));
}

TEST(Reference, TakesASmallSpreadForNoise) {
  Reference Expected(
      {text("sum 4.00000000\nrate 17"), text("sum 4.00000004\nrate 19")});
  EXPECT_NEAR(Expected.Noise.Error, 1e-8, 1e-12);
  EXPECT_THAT(Expected.Unsteady, ElementsAre("'rate #' on stdout"));
}

TEST(Reference, TellsARoundingResidueFromATinyResult) {
  Reference Expected = steady(text("residual 2e-15\narea 1.00e-20"));
  Expected.findRoundingResidues(text("residual 3e-7\narea 5e-10"),
                                text("residual 9e-14\narea 1.00e-20"));
  EXPECT_TRUE(
      Expected.compare(text("residual 3e-7\narea 1.00e-20")).passes(1e-6));
  EXPECT_FALSE(
      Expected.compare(text("residual 3e-5\narea 1.00e-20")).passes(1e-6));
  EXPECT_FALSE(
      Expected.compare(text("residual 2e-15\narea 1.01e-20")).passes(1e-6));
}

TEST(Reference, DropsSizesThatFloatHalves) {
  Reference Expected = steady(text("memory 16.5 MB\nmass 16.5"));
  Expected.dropSizes(text("memory 8.25 MB\nmass 8.25"));
  EXPECT_TRUE(Expected.compare(text("memory 12 MB\nmass 16.5")).passes(0));
  EXPECT_FALSE(Expected.compare(text("memory 16.5 MB\nmass 12")).passes(0.1));
}

TEST(Reference, KnowsHowFineItsDigitsAre) {
  EXPECT_NEAR(steady(text("2.500 0.123456789"))
                  .resolution(text("2.525 0.123456789"))
                  .value_or(0),
              4e-4, 1e-9);
  EXPECT_FALSE(
      steady(text("difference 0.0")).resolution(text("difference 0.5")));
}

TEST(Reference, ReadsBinaryFiles) {
  EXPECT_DOUBLE_EQ(steady(file<double>({4, 1}, "", "head"))
                       .compare(file<double>({4, 2}, "", "head"))
                       .error(),
                   0.25);
  EXPECT_DOUBLE_EQ(steady(file<float>({1, 4}, "float"))
                       .compare(file<float>({2, 4}, "float"))
                       .error(),
                   0.25);
  // One huge value must not hide the others.
  EXPECT_EQ(
      steady(file<double>({1e300, 1})).compare(file<double>({1e300, 2})).Why,
      Fault::OtherOutput);
}

} // namespace
} // namespace floatclean::tune
