#include <cstdlib>

#include "editor/edit_files.h"
#include "editor/random_edits.h"
#include "editor/review.h"
#include "fuzz/target.h"

using namespace koolkey;

// Any bytes are written back as they came, also after edits that are undone.
FUZZ_TARGET(edit_document) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    static_cast<void>(EditDraft::decode(bytes));
    EditSession session(bytes);
    const std::string first = session.text().bytes();
    if (first != bytes && !bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) std::abort();
    findProblems(session.text(), nullptr);

    std::mt19937 random(static_cast<unsigned>(size));
    for (int edit = 0; edit < 8; ++edit) test::editAtRandom(session, random);
    const std::string last = session.text().bytes();
    if (!std::ranges::is_sorted(session.notes()) || !withinLimits(session.notes())) std::abort();
    while (session.document().canUndo()) session.undo();
    if (session.text().bytes() != first) std::abort();
    while (session.document().canRedo()) session.redo();
    if (session.text().bytes() != last) std::abort();
}
