#pragma once

#include "app/screens/editor/edit_field.h"

namespace koolkey {

// What the mouse does in the field. The map changes only when the button comes up, so a drag is one step.
class EditMouse {
public:
    EditMouse(EditSession& session, const EditField& field) : session_(session), field_(field) {}

    // On a note it takes the selection along, and on a hold's end that end. Elsewhere in a lane it places a
    // note, which a drag makes a hold. A drag from a margin, or out of its lane, selects.
    void press(PointF at);
    void release(PointF at);
    void cancel() { drag_.reset(); }
    bool pressed() const { return drag_.has_value(); }
    // Removes the note there, with the selection if it is part of that.
    void remove(PointF at);
    // Adds what a release or a click there would do.
    void preview(PointF at, EditScene& scene) const;
    // Returns the note that a click there would place.
    std::optional<EditNote> hovered(PointF at) const;

private:
    struct Drag {
        PointF from;
        double time = 0;
        std::optional<EditNote> note;
        bool byEnd = false;
    };

    double snappedAt(PointF at) const {
        return session_.grid().nearest(field_.timeAt(at.y), session_.snap());
    }
    std::optional<EditNote> noteAt(PointF at) const;
    bool selects(PointF at) const;
    EditNote placed(PointF at) const;
    std::pair<double, int> movedBy(PointF at) const;

    EditSession& session_;
    const EditField& field_;
    std::optional<Drag> drag_;
};

}  // namespace koolkey
