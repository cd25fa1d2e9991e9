# The release: a zip of one folder that holds the exe and the manual.
install(TARGETS koolkey RUNTIME DESTINATION .)
install(FILES README.md LICENSE.txt DESTINATION .)
install(DIRECTORY docs DESTINATION .)
# A player who corrects a line needs its key.
install(DIRECTORY resources/languages DESTINATION docs)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME koolkey-${PROJECT_VERSION}-windows)
include(CPack)
