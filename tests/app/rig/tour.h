#pragma once

#include <set>
#include <string>
#include "app/rig/rig.h"

namespace koolkey::test {

// A game in the made-up language, whose texts are checked at each stop. If KOOLKEY_TOUR names a folder, each
// stop is saved there as a picture. KOOLKEY_TOUR_SIZE and KOOLKEY_TOUR_LANGUAGE then choose what is shown.
class Tour : public Rig {
public:
    Tour();
    ~Tour();

    // These are names in the test's own files, which need not be translated.
    std::vector<std::string> ownWords;

    // Fails the test if the screen has a flaw. See flawsOfScreen().
    Tour& stop(const std::string& name);
    // Stops after the action, and then goes back.
    Tour& visit(Action action, const std::string& name);
    Tour& visit(std::unique_ptr<Screen> opened, const std::string& name);
    // Stops at each row of a form or a menu, until Down changes no text.
    Tour& stopAtEachRow(const std::string& name);
    // Shrinks the window until the next stop, which makes a play quick.
    Tour& hurry();

private:
    void check(const std::string& name);

    // All make one failure, since a test shows only its first few.
    std::string flaws_;
    std::set<std::string> reported_;
};

}  // namespace koolkey::test
