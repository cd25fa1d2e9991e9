#pragma once

#include "app/cli/command_line.h"
#include "app/environment.h"
#include "app/outcome.h"

namespace koolkey {

// What a script that started the game is told: the exit code and, under --result, the result of one play.
class ScriptedRun {
public:
    ScriptedRun(const CommandLine& options, const Environment& environment)
        : resultFile_(options.resultFile), environment_(environment) {}

    // The game then ends with its first play, or its first refusal.
    bool wantsResult() const { return resultFile_.has_value(); }
    void writeResult(const Outcome& outcome);
    void noteRefusal() { exitCode_ = kExitRefused; }
    // Call it as the game ends.
    void finish();
    int exitCode() const { return exitCode_; }

private:
    std::optional<std::string> resultFile_;
    const Environment& environment_;
    bool written_ = false;
    int exitCode_ = kExitDone;
};

}  // namespace koolkey
