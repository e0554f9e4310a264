FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/genius-archive \
    && /opt/genius-archive/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/genius-archive /opt/genius-archive
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --system --create-home archive && install -d -o archive -m 700 /backups
USER archive
WORKDIR /home/archive
ENV PATH=/opt/genius-archive/bin:$PATH PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["gunicorn", "-c", "python:genius_archive.ops.gunicorn", "--bind=0.0.0.0:8000"]
