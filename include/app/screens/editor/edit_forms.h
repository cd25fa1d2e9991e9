#pragma once

#include "app/screens/editor/edit_transport.h"

// These are the editor's popups. The desk and the transport must outlive them.
namespace koolkey {

// It is about the tempo point at the cursor.
void showTimingForm(EditDesk& desk, EditTransport& transport);
void showDetailsForm(EditDesk& desk, int row = 0);
void showProblems(EditDesk& desk);
// Selects the first problem after the cursor, or else the first of all.
void goToNextProblem(EditDesk& desk);

// A form stands at the left, so that the lanes can be seen beside it.
constexpr double kEditFormRight = 636;
void showEditForm(EditDesk& desk, std::string title, std::shared_ptr<Form> form);

}  // namespace koolkey
