#include "CodeObject.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace floatclean::verify::amd {
namespace {

using Elf = object::ELF64LEObjectFile;

unsigned numberIn(msgpack::MapDocNode &Map, StringRef Key) {
  msgpack::DocNode &Value = Map[Key];
  return Value.getKind() == msgpack::Type::UInt ? Value.getUInt() : 0;
}

void readMetadata(StringRef Bytes, Kernels &Found) {
  msgpack::Document Document;
  if (!Document.readFromBlob(Bytes, /*Multi=*/false) ||
      !Document.getRoot().isMap())
    return;
  msgpack::DocNode &List = Document.getRoot().getMap()["amdhsa.kernels"];
  if (!List.isArray())
    return;
  for (msgpack::DocNode &Kernel : List.getArray()) {
    if (!Kernel.isMap() || !Kernel.getMap()[".name"].isString())
      continue;
    msgpack::MapDocNode &Fields = Kernel.getMap();
    // Each spilled register is taken to be stored once and loaded once.
    unsigned Spilled = 4 * numberIn(Fields, ".vgpr_spill_count");
    Found[Fields[".name"].getString().str()].Registers = {
        numberIn(Fields, ".vgpr_count"), Spilled, Spilled};
  }
}

Error readNotes(const Elf &File, Kernels &Found) {
  auto Sections = File.getELFFile().sections();
  if (!Sections)
    return Sections.takeError();
  for (const auto &Section : *Sections) {
    if (Section.sh_type != ELF::SHT_NOTE)
      continue;
    Error Failure = Error::success();
    for (const auto &Note : File.getELFFile().notes(Section, Failure))
      if (Note.getType() == ELF::NT_AMDGPU_METADATA)
        readMetadata(Note.getDescAsStringRef(/*Align=*/4), Found);
    if (Failure)
      return Failure;
  }
  return Error::success();
}

/// Each kernel has a descriptor, under its name with `.kd`.
void readDescriptors(const Elf &File, Kernels &Found) {
  for (const object::SymbolRef &Symbol : File.symbols()) {
    StringRef Name = expectedToOptional(Symbol.getName()).value_or("");
    auto Section = expectedToOptional(Symbol.getSection());
    auto Offset = expectedToOptional(Symbol.getValue());
    if (!Name.consume_back(".kd") || !Section || !Offset ||
        *Section == File.section_end())
      continue;
    StringRef Bytes = expectedToOptional((*Section)->getContents())
                          .value_or("")
                          .substr(*Offset + amdhsa::COMPUTE_PGM_RSRC2_OFFSET);
    KernelFacts &Kernel = Found[Name.str()];
    if (Bytes.size() >= 4)
      Kernel.FirstBlockRegister =
          support::endian::read32le(Bytes.data()) >> 1 & 31;
  }
}

class SiteReader {
public:
  SiteReader(const Elf &File, StringRef ScratchDir, IsUserFile IsUser,
             Listing &Code)
      : Lines(DWARFContext::create(
            File, DWARFContext::ProcessDebugRelocations::Process, nullptr, "",
            consumeError, consumeError)),
        ScratchDir(ScratchDir), IsUser(IsUser), Code(Code) {
    for (const object::SectionRef &Section : File.sections())
      SectionIndex[expectedToOptional(Section.getName()).value_or("")] =
          Section.getIndex();
    SiteIndex[Site()] = 0;
  }

  /// Returns the line at which the function is declared.
  SourceLine attach(Function &F) {
    SourceLine Declared;
    for (Instruction &I : F.Code) {
      DIInliningInfo Frames = Lines->getInliningInfoForAddress(
          {I.Address, SectionIndex.lookup(F.Section)},
          {DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath,
           DINameKind::ShortName});
      auto [Entry, IsNew] =
          SiteIndex.try_emplace(siteOf(Frames), Code.Sites.size());
      if (IsNew)
        Code.Sites.push_back(Entry->first);
      I.Site = Entry->second;
      if (const InlineChain &Chain = Entry->first.Chain;
          !Declared.Line && !Chain.empty())
        Declared = Chain.back();
    }
    return Declared;
  }

private:
  Site siteOf(const DIInliningInfo &Frames) {
    Site Result;
    bool HasUserLine = false;
    for (unsigned Index = 0; Index < Frames.getNumberOfFrames(); ++Index) {
      const DILineInfo &Frame = Frames.getFrame(Index);
      // The optimiser gives line 0 to what it has merged from several lines.
      if (!Frame.Line)
        continue;
      auto [Path, IsNew] = Paths.try_emplace(Frame.FileName);
      if (IsNew)
        Path->second = originalPath(Frame.FileName, ScratchDir);
      Result.Chain.push_back({Path->second, Frame.Line});
      if (HasUserLine)
        continue;
      HasUserLine = IsUser(Path->second);
      if (HasUserLine)
        Result.Column = Frame.Column;
      else
        Result.Callee = Frame.FunctionName;
    }
    return Result;
  }

  std::unique_ptr<DWARFContext> Lines;
  StringRef ScratchDir;
  IsUserFile IsUser;
  Listing &Code;
  StringMap<uint64_t> SectionIndex;
  StringMap<std::string> Paths;
  std::map<Site, unsigned> SiteIndex;
};

} // namespace

Expected<Kernels> attachSites(const CompilerOutput &Output, IsUserFile IsUser,
                              Listing &Code) {
  Expected<Elf> File = Elf::create(MemoryBufferRef(Output.Object, "object"));
  if (!File)
    return createStringError("the compiler wrote no machine code: " +
                             toString(File.takeError()));
  Kernels Found;
  if (Error Failure = readNotes(*File, Found))
    return Failure;
  readDescriptors(*File, Found);
  SiteReader Sites(*File, Output.ScratchDir, IsUser, Code);
  size_t Listed = 0;
  for (Function &F : Code.Functions) {
    SourceLine Declared = Sites.attach(F);
    if (auto Kernel = Found.find(F.Name);
        Kernel != Found.end() && !F.Code.empty()) {
      Kernel->second.Where = std::move(Declared);
      ++Listed;
    }
  }
  // A listing that we cannot read must not pass for one without FP64.
  if (Listed < Found.size() || StringRef(Output.Listing).contains("<unknown>"))
    return createStringError("llvm-objdump did not print all of the code; it "
                             "may be too old for this GPU");
  return Found;
}

} // namespace floatclean::verify::amd
