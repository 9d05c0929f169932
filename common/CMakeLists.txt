add_subdirectory(core)
add_subdirectory(dsp)
add_subdirectory(audio)
add_subdirectory(features)
