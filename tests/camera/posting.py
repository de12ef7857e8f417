"""Posts frames to a table as a browser, or any other program, would."""

import cv2


def jpeg_of(picture, quality=70):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


class Poster:
    def __init__(self, client, table, token=None, **query):
        self.client, self.table, self.query = client, table, query
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def post(self, data, time):
        route, query = f"/api/tables/{self.table}/frames", self.query | {"time": time}
        return self.client.post(route, query_string=query, data=data, content_type="image/jpeg", headers=self.headers)

    def play(self, frames, start=0):
        """Posts each as soon as the last is answered, and returns the last reply."""
        for frame in frames:
            response = self.post(jpeg_of(frame.picture), start + frame.time)
            assert response.status_code == 200, response.json
        return response.json

    def stop(self):
        return self.client.delete(f"/api/tables/{self.table}/frames", query_string=self.query, headers=self.headers)

    @property
    def state(self):
        return self.client.get(f"/api/tables/{self.table}", headers=self.headers).json

    @property
    def thrown(self):
        return [sorted(throw["dice"]) for throw in reversed(self.state["recent"])]

    @property
    def camera(self):
        return self.state["table"]["camera"]
