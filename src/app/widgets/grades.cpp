#include "app/widgets/grades.h"
#include <cmath>
namespace koolkey {

void drawGradeLetter(Ui& ui, const Box& box, Grade grade, bool failed, const Style& style) {
    ui.text(failed ? "F" : gradeName(grade), box,
            {style.size, failed ? kDanger : colorOf(grade), Weight::Display, Align::Center});
}

}  // namespace koolkey
