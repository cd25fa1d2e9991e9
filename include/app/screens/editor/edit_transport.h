#pragma once

#include "app/screens/editor/edit_desk.h"

namespace koolkey {

// Plays the music from the cursor, with ticks for notes and beats, and takes the cursor along.
class EditTransport {
public:
    explicit EditTransport(EditDesk& desk) : desk_(desk) {}

    bool playing() const { return playing_; }
    void play();
    // The cursor goes to the nearest line.
    void pause();
    // Call it after the cursor was moved, or one of the choices below changed.
    void follow() {
        if (playing_) play();
    }
    void update();
    // Returns what was being heard at that instant, in map time.
    double timeAt(Instant instant) const;

    Rate rate;
    bool ticks = true;
    bool metronome = false;

private:
    SoundSchedule schedule() const;
    double mapTimeOf(double songMs) const { return (songMs - offsetMs_) * rate.factor(); }

    EditDesk& desk_;
    bool playing_ = false;
    double from_ = 0;
    double offsetMs_ = 0;
    std::vector<TempoPoint> tempos_;
};

// Turns the keys of the four lanes into notes. A key that stays down while the cursor moves makes a hold.
class NoteEntry {
public:
    NoteEntry(EditDesk& desk, const EditTransport& transport) : desk_(desk), transport_(transport) {}

    void onEdge(int lane, const KeyEdge& edge);
    // All notes until the next call are one step, if `together`.
    void beginTake(bool together);
    // Returns the notes of the keys that are down.
    EditNotes pending() const;

private:
    struct Press {
        double time = 0;
        Instant at;
        bool live = false;
    };

    EditNote noteOf(int lane, Instant now) const;

    EditDesk& desk_;
    const EditTransport& transport_;
    PerLane<std::optional<Press>> down_;
    int gesture_ = 0;
    bool together_ = false;
};

}  // namespace koolkey
