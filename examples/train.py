"""Trains a small model on a folder with a subfolder of pictures for each class. Needs PyTorch."""

import random
import sys
from pathlib import Path

import torch

import pixwind

paths = sorted(Path(sys.argv[1]).glob("*/*"))
classes = sorted({path.parent for path in paths})
square = pixwind.Pipeline("-auto-orient -resize 224x224^ -gravity center -extent 224x224")
model = torch.nn.Sequential(
    torch.nn.Conv2d(3, 16, 7, stride=4),
    torch.nn.ReLU(),
    torch.nn.AdaptiveAvgPool2d(1),
    torch.nn.Flatten(),
    torch.nn.Linear(16, len(classes)),
)
optimiser = torch.optim.Adam(model.parameters())

for epoch in range(3):
    random.shuffle(paths)
    flips = [random.random() < 0.5 for _ in paths]
    for batch in square.batches(paths, 256, flips=flips, mean=0.45, std=0.22, skip_bad=True):
        pictures = torch.from_dlpack(batch)  # on an NVIDIA GPU they are there already
        labels = [classes.index(paths[index].parent) for index in batch.indices]
        scores = model.to(pictures.device)(pictures)
        loss = torch.nn.functional.cross_entropy(
            scores, torch.tensor(labels, device=pictures.device)
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    print(f"epoch {epoch}: loss {loss.item():.3f} on {pictures.device}")
