// How the back end runs nvcc, with a shell script in its place.

#include "floatclean/Support/Scratch.h"
#include "floatclean/Verify/Backend.h"
#include "llvm/Support/FileSystem.h"
#include <gmock/gmock.h>
#include <thread>

using namespace llvm;

namespace floatclean::verify {
namespace {

using namespace std::chrono_literals;

/// For each compilation, it adds the source's text to the file `log`. It then
/// hangs if there is a file `hang`, and else claims to have read `system.h`.
constexpr StringRef FakeNvcc = R"sh(#!/bin/sh
[ "$1" = -cubin ] || exec echo sm_86
here=$(dirname "$0")
cd "$TMPDIR"
cat "$(cut -d '"' -f 2 unit.cu)" >>"$here/log"
[ -e "$here/hang" ] && sleep 600
echo "# 1 \"$here/system.h\"" | tee unit.ptx unit.cubin >unit.cpp1.ii
)sh";

class NvidiaBackend : public testing::Test {
protected:
  NvidiaBackend() {
    write("nvcc", FakeNvcc);
    write("a.cu", "disk;");
    write("system.h", "old");
    std::string Nvcc = Folder.path("nvcc");
    EXPECT_FALSE(sys::fs::setPermissions(Nvcc, sys::fs::owner_all));
    Compiler = cantFail(createBackend(Vendor::Nvidia, Unit(),
                                      {.Nvcc = Nvcc, .Nvdisasm = Nvcc}, {}));
  }

  void write(StringRef Name, StringRef Text) {
    cantFail(Folder.write(Name, Text));
  }
  /// Returns the error, or nothing.
  std::string compile(const Workspace &Files = {}) {
    return toString(Compiler->compile(Request, Files, Run).takeError());
  }

  Scratch Folder = cantFail(Scratch::create());
  std::string Source = Folder.path("a.cu");
  CompileRequest Request{.Input = {{Source}}, .UserFiles = {Source}};
  RunOptions Run{.CacheDir = Folder.path("cache")};
  std::unique_ptr<Backend> Compiler;
};

TEST_F(NvidiaBackend, CompilesTheWorkspacesTextAndCachesEachVersion) {
  Workspace Edited;
  Edited.set(Source, "overlay;");
  for (const Workspace &Files : {Workspace(), Edited, Workspace(), Edited})
    EXPECT_EQ(compile(Files), "");
  EXPECT_EQ(Folder.read("log"), "disk;overlay;");
  EXPECT_EQ(Folder.read("a.cu"), "disk;");
}

TEST_F(NvidiaBackend, JudgesTheCacheByTheRunsViewOfTheDisk) {
  Workspace Earlier;
  EXPECT_EQ(compile(), "");
  EXPECT_EQ(compile(Earlier), "");
  write("system.h", "new");
  EXPECT_EQ(compile(Earlier), "");
  EXPECT_EQ(Folder.read("log"), "disk;");
  EXPECT_EQ(compile(), "");
  EXPECT_EQ(Folder.read("log"), "disk;disk;");
}

TEST_F(NvidiaBackend, CompilesAgainWhenTheParseFindsANewHeader) {
  EXPECT_EQ(compile(), "");
  write("hiding.h", "");
  Request.UserFiles.insert(Folder.path("hiding.h"));
  EXPECT_EQ(compile(), "");
  EXPECT_EQ(Folder.read("log"), "disk;disk;");
}

TEST_F(NvidiaBackend, CachesNoTextThatWasSavedDuringTheRunAsTheOldText) {
  Workspace Earlier;
  ASSERT_TRUE(Earlier.hashOf(Folder.path("system.h")));
  write("system.h", "new");
  EXPECT_EQ(compile(Earlier), "");
  write("system.h", "old");
  EXPECT_EQ(compile(), "");
  EXPECT_EQ(Folder.read("log"), "disk;disk;");
}

TEST_F(NvidiaBackend, AStopRequestEndsNvccAndStartsNoOther) {
  write("hang", "");
  std::stop_source Stopper;
  Run.Stop = Stopper.get_token();
  std::jthread Watcher([&](const std::stop_token &TestEnded) {
    while (Folder.read("log").empty() && !TestEnded.stop_requested())
      std::this_thread::sleep_for(10ms);
    Stopper.request_stop();
  });
  EXPECT_EQ(compile(), "nvcc was cancelled");
  EXPECT_EQ(compile(), "nvcc was cancelled");
  EXPECT_EQ(Folder.read("log"), "disk;");
}

} // namespace
} // namespace floatclean::verify
