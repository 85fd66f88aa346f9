/* clang's C interface cannot make code, so this one file is C++. It leaves out clang's back end. */
extern "C" {
#include "frontend/linked_clang.h"
}

#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/LLVMContext.h>

using namespace clang;

namespace {
class WriteBitcode : public ASTFrontendAction {
    llvm::LLVMContext context;
    CodeGenerator *generator = nullptr;

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                   StringRef file) override {
        generator =
            CreateLLVMCodeGen(compiler.getDiagnostics(), file,
#if LLVM_VERSION_MAJOR >= 15
                              &compiler.getVirtualFileSystem(),
#endif
                              compiler.getHeaderSearchOpts(), compiler.getPreprocessorOpts(),
                              compiler.getCodeGenOpts(), context);
        return std::unique_ptr<ASTConsumer>(generator);
    }

    void EndSourceFileAction() override {
        if (generator->GetModule()) /* There is none after an error. */
            llvm::WriteBitcodeToFile(*generator->GetModule(), llvm::outs());
        llvm::outs().flush();
    }
};
} // namespace

/* The process ends with this function, so it frees nothing. */
int linked_clang_main(const char *const argv[]) {
    std::vector<const char *> words;
    while (*argv)
        words.push_back(*argv++);
    auto *printer = new TextDiagnosticPrinter(llvm::errs(), new DiagnosticOptions);
    printer->setPrefix("clang");
    DiagnosticsEngine diagnostics(new DiagnosticIDs, new DiagnosticOptions, printer);
    diagnostics.setIgnoreAllWarnings(true);
    driver::Driver driver(words[0], LLVM_DEFAULT_TARGET_TRIPLE, diagnostics);
    const driver::JobList &jobs = driver.BuildCompilation(words)->getJobs();
    if (diagnostics.hasErrorOccurred() || jobs.empty())
        return diagnostics.hasErrorOccurred();

    auto *compiler = new CompilerInstance;
    if (!CompilerInvocation::CreateFromArgs(compiler->getInvocation(), jobs.begin()->getArguments(),
                                            diagnostics, words[0]))
        return 1;
    compiler->createDiagnostics();
    return !compiler->ExecuteAction(*new WriteBitcode);
}
