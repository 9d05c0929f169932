add_subdirectory(frames)
add_subdirectory(rhythm)
add_subdirectory(harmony)
add_subdirectory(pooled)
