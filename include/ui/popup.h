#pragma once

#include "ui/form.h"
#include "ui/text_field.h"

namespace koolkey {

// This is a short list of choices over a screen, perhaps with a question or a name to type.
class Popup {
public:
    struct Item {
        std::string label;
        std::function<void()> choose;  // Without it, the item only closes the popup.
        std::string detail = {};
        bool ticked = false;
        std::string explanation = {};    // It is a line under the label.
        std::optional<Action> key = {};  // It chooses the item at once.
    };

    struct Content {
        std::string title;
        std::vector<Item> items;  // There is at least one, unless it has a form.
        // This is its top left, as far as it fits. Without one, it is in the middle.
        std::optional<PointF> corner = {};
        std::string note = {};
        std::shared_ptr<TextField> field = {};
        int selected = 0;
        std::shared_ptr<Form> form = {};  // It stands in place of the items, and leaves the popup open.
        bool inColumns = false;  // A list that is too long then gets more columns, and does not scroll.
        std::optional<Action> closedBy = {};  // The key that opened it also closes it.
    };

    // `close` is to destroy the popup. It is called before an item's own work, which may open another.
    Popup(Content content, std::function<void()> close)
        : content_(std::move(content)), close_(std::move(close)) {}

    void bind(Controls& controls);
    void move(int items);
    TextField* field() const { return content_.field.get(); }
    void draw(Ui& ui);

private:
    void choose(int index);
    Box drawFrame(Ui& ui, double width, double contentHeight);
    int columnCount() const;
    int rowCount() const;
    void drawItem(Ui& ui, Box box, int index, bool withTicks);

    Content content_;
    std::function<void()> close_;
    int firstShown_ = 0;
};

}  // namespace koolkey
