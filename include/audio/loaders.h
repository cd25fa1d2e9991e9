#pragma once

#include <array>
#include <memory>
#include <thread>

#include "audio/playback.h"
#include "audio/sound_output.h"

namespace koolkey {

// The two threads that open, read and close the newest playback's files: one for its music and one for its
// samples, so that a long sample cannot starve the music. They also free released playbacks.
class Loaders {
public:
    // `output` is woken when a playback becomes ready, and is not used after stop().
    Loaders(SystemCodecs codecs, SoundOutput& output, SoundEngine::Threads threads);
    ~Loaders() { stop(); }

    void serve(std::shared_ptr<Playback> playback);
    // Asks for the music file to be closed. The newest playback must have been cancelled.
    void releaseFiles();
    bool holdsFiles() const;
    // Does one round of both threads' work on the calling thread.
    void workHere();
    // Ends the threads, or detaches them after 0.2 s in a blocked read. The playbacks stay alive.
    void stop();

private:
    struct State;

    std::shared_ptr<State> state_;  // A detached thread keeps it alive.
    std::array<std::thread, 2> threads_;
};

}  // namespace koolkey
