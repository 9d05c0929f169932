"""AudioMuse-AI's recipe: MusiCNN on every patch of each track. Prints its CPU seconds.

usage: musicnn_peer.py NETWORK_FILE TRACK...
The network is akin's copy, less the half that the peer does not run.
"""

import sys
import time

import librosa
import numpy as np
import onnx
import onnxruntime

PATCH_FRAMES = 187


def load(path: str) -> onnxruntime.InferenceSession:
    model = onnx.utils.Extractor(onnx.load(path)).extract_model(["mel"], ["embedding"])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def analyse(session: onnxruntime.InferenceSession, path: str) -> None:
    signal, rate = librosa.load(path, sr=16000)
    power = librosa.feature.melspectrogram(
        y=signal, sr=rate, n_fft=512, hop_length=256, n_mels=96, center=False
    )
    mel = np.log10(1 + 10000 * power).T.astype(np.float32)
    for start in range(0, len(mel) - PATCH_FRAMES + 1, PATCH_FRAMES):
        session.run(None, {"mel": mel[None, start : start + PATCH_FRAMES]})


if __name__ == "__main__":
    network = load(sys.argv[1])
    analyse(network, sys.argv[2])  # Importing and compiling are not counted.
    began = time.process_time()
    for argument in sys.argv[2:]:
        analyse(network, argument)
    print(time.process_time() - began)
