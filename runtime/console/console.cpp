#include "runtime/console/console.hpp"

#include "runtime/console/backend.hpp"
#include "runtime/console/study_tab.hpp"

namespace proust {

void open_console() {
  Backend backend;
  StudyTab study;
  while (backend.frame([&] { study.draw(backend.screen()); })) {
    study.update();
    backend.set_hidden(study.needs_the_screen());
  }
}

}  // namespace proust
